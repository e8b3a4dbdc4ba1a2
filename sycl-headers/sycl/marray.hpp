//===- marray.hpp - An array with element-wise operators --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_MARRAY_HPP
#define __SCYTHE_SYCL_MARRAY_HPP

#include <sycl/detail/elementwise.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T, std::size_t _N>
class marray : __scythe::__elementwise::__operand<marray<_T, _N>> {
public:
  using value_type = _T;
  using reference = _T &;
  using const_reference = const _T &;
  using iterator = _T *;
  using const_iterator = const _T *;

  constexpr marray() : __at_{} {}
  constexpr explicit marray(const _T &__value) : __at_{} { *this = __value; }
  template <class... _Parts,
            __scythe::__require<__scythe::__fills<_T, _N, _Parts...>> = 0>
  constexpr marray(const _Parts &...__parts) : __at_{} {
    _T *__out = __at_;
    ((__out = __scythe::__append(__out, __parts)), ...);
  }

  constexpr marray &operator=(const _T &__value) {
    for (_T &__element : __at_)
      __element = __value;
    return *this;
  }
  template <class _Scalar,
            __scythe::__require<std::is_arithmetic_v<_Scalar>> = 0>
  constexpr marray &operator=(_Scalar __value) {
    for (_T &__element : __at_)
      __element = static_cast<_T>(__value);
    return *this;
  }

  constexpr
  operator std::conditional_t<_N == 1, _T, __scythe::__no_conversion>() const {
    return {__at_[0]};
  }

  static constexpr std::size_t size() noexcept { return _N; }
  constexpr _T &operator[](std::size_t __index) { return __at_[__index]; }
  constexpr const _T &operator[](std::size_t __index) const {
    return __at_[__index];
  }
  constexpr iterator begin() { return __at_; }
  constexpr iterator end() { return __at_ + _N; }
  constexpr const_iterator begin() const { return __at_; }
  constexpr const_iterator end() const { return __at_ + _N; }

  using __container = marray;
  using __mask = marray<bool, _N>;
  template <class _U> using __rebind = marray<_U, _N>;
  static constexpr bool __truth(bool __value) { return __value; }
  constexpr void __assign(const marray &__other) { *this = __other; }

private:
  _T __at_[_N];
};

template <class _T, class... _Us,
          __scythe::__require<(std::is_same_v<_T, _Us> && ...)> = 0>
marray(_T, _Us...) -> marray<_T, 1 + sizeof...(_Us)>;

#define __SCYTHE_ALIASES(name, element)                                        \
  using m##name##2 = marray<element, 2>;                                       \
  using m##name##3 = marray<element, 3>;                                       \
  using m##name##4 = marray<element, 4>;                                       \
  using m##name##8 = marray<element, 8>;                                       \
  using m##name##16 = marray<element, 16>;
__SCYTHE_FOR_EACH_ELEMENT(__SCYTHE_ALIASES)
__SCYTHE_ALIASES(bool, bool)
#undef __SCYTHE_ALIASES

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_MARRAY_HPP
