//===- id.hpp - A point in an index space -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ID_HPP
#define __SCYTHE_SYCL_ID_HPP

#include <sycl/range.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1, bool _WithOffset = true> class item;

template <int _Dims = 1>
class id : public __scythe::__index_array<id<_Dims>, _Dims> {
  template <class _T>
  using __require_scalar =
      __scythe::__require<_Dims == 1 &&
                          (std::is_integral_v<_T> || std::is_enum_v<_T>)>;

public:
  using __scythe::__index_array<id, _Dims>::__index_array;
  constexpr id() noexcept = default;
  constexpr id(const range<_Dims> &__range) noexcept {
    __SCYTHE_EACH_DIMENSION(this->__at[__d] = __range[__d]);
  }
  template <bool _WithOffset>
  constexpr id(const item<_Dims, _WithOffset> &__item) noexcept
      : id(__item.get_id()) {}

  constexpr operator __scythe::__size_if_1d<_Dims>() const noexcept {
    return {this->__at[0]};
  }

  constexpr explicit operator range<_Dims>() const noexcept {
    range<_Dims> __range;
    __SCYTHE_EACH_DIMENSION(__range[__d] = this->__at[__d]);
    return __range;
  }

#define __SCYTHE_COMPARE(op)                                                   \
  template <class _T, __require_scalar<_T> = 0>                                \
  friend constexpr bool operator op(const id &__x, _T __y) noexcept {          \
    return __x[0] op static_cast<std::size_t>(__y);                            \
  }                                                                            \
  template <class _T, __require_scalar<_T> = 0>                                \
  friend constexpr bool operator op(_T __x, const id &__y) noexcept {          \
    return __y op __x;                                                         \
  }
  __SCYTHE_COMPARE(==)
  __SCYTHE_COMPARE(!=)
#undef __SCYTHE_COMPARE
};

id(std::size_t) -> id<1>;
id(std::size_t, std::size_t) -> id<2>;
id(std::size_t, std::size_t, std::size_t) -> id<3>;

__SCYTHE_END_SYCL

namespace __scythe {

/// The position of \p __id in row-major order.
template <int _Dims>
constexpr std::size_t __linearize(const sycl::id<_Dims> &__id,
                                  const sycl::range<_Dims> &__range) {
  std::size_t __linear = __id[0];
  if constexpr (_Dims > 1)
    __linear = __linear * __range[1] + __id[1];
  if constexpr (_Dims > 2)
    __linear = __linear * __range[2] + __id[2];
  return __linear;
}

template <int _Dims>
constexpr sycl::id<_Dims> __delinearize(std::size_t __linear,
                                        const sycl::range<_Dims> &__range) {
  sycl::id<_Dims> __id;
  for (int __d = _Dims - 1; __d > 0; --__d) {
    __id[__d] = __linear % __range[__d];
    __linear /= __range[__d];
  }
  __id[0] = __linear;
  return __id;
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_ID_HPP
