//===- vec.hpp - A short, aligned vector ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_VEC_HPP
#define __SCYTHE_SYCL_VEC_HPP

#include <sycl/detail/vec_access.hpp>

__SCYTHE_BEGIN_SYCL

struct elem {
  static constexpr int x = 0, y = 1, z = 2, w = 3;
  static constexpr int r = 0, g = 1, b = 2, a = 3;
  static constexpr int s0 = 0, s1 = 1, s2 = 2, s3 = 3, s4 = 4, s5 = 5, s6 = 6,
                       s7 = 7, s8 = 8, s9 = 9, sA = 10, sB = 11, sC = 12,
                       sD = 13, sE = 14, sF = 15;
};

// Programs read arrays of scalars through pointers to vec.
template <class _T, int _N>
class __attribute__((__may_alias__)) vec
    : public __scythe::__vec_access<vec<_T, _N>, _T, _N> {
  static_assert(
      _N == 1 || _N == 2 || _N == 3 || _N == 4 || _N == 8 || _N == 16,
      "a vec has 1, 2, 3, 4, 8 or 16 elements; marray has any number");
  static constexpr int __stored = _N == 3 ? 4 : _N;
  static constexpr std::size_t __bytes = sizeof(_T) * __stored;

public:
  vec() = default;
  constexpr explicit vec(const _T &__value) : __at_{} { *this = __value; }
  template <class... _Parts,
            __scythe::__require<__scythe::__fills<_T, _N, _Parts...> &&
                                (_N == 1 || sizeof...(_Parts) > 1)> = 0>
  constexpr vec(const _Parts &...__parts) : __at_{} {
    _T *__out = __at_;
    ((__out = __scythe::__append(__out, __parts)), ...);
  }
  template <class _U, int... _I,
            __scythe::__require<std::is_same_v<const _U, const _T> &&
                                sizeof...(_I) == _N> = 0>
  constexpr vec(const __scythe::__swizzle<_U, _I...> &__swizzle) : __at_{} {
    __scythe::__append(__at_, __swizzle);
  }

  template <class _Scalar,
            __scythe::__require<std::is_convertible_v<const _Scalar &, _T>> = 0>
  constexpr vec &operator=(const _Scalar &__value) {
    const _T __element = static_cast<_T>(__value);
    for (int __i = 0; __i < _N; ++__i)
      __at_[__i] = __element;
    return *this;
  }

  constexpr
  operator std::conditional_t<_N == 1, _T, __scythe::__no_conversion>() const {
    return {__at_[0]};
  }

  constexpr _T &operator[](int __index) { return __at_[__index]; }
  constexpr const _T &operator[](int __index) const { return __at_[__index]; }

  using __mask = vec<__scythe::__signed_of_size<sizeof(_T)>, _N>;
  template <class _U> using __rebind = vec<_U, _N>;
  static constexpr __scythe::__signed_of_size<sizeof(_T)>
  __truth(bool __value) {
    return __value ? -1 : 0;
  }
  constexpr void __assign(const vec &__other) { *this = __other; }
  template <int... _I> constexpr auto __select() {
    return __scythe::__swizzle<_T, _I...>(__at_);
  }
  template <int... _I> constexpr auto __select() const {
    return __scythe::__swizzle<const _T, _I...>(__at_);
  }

private:
  alignas(__bytes < 64 ? __bytes : 64) _T __at_[__stored];
};

template <class _T, class... _Us,
          __scythe::__require<(std::is_same_v<_T, _Us> && ...)> = 0>
vec(_T, _Us...) -> vec<_T, 1 + sizeof...(_Us)>;

#define __SCYTHE_ALIASES(name, element)                                        \
  using name##2 = vec<element, 2>;                                             \
  using name##3 = vec<element, 3>;                                             \
  using name##4 = vec<element, 4>;                                             \
  using name##8 = vec<element, 8>;                                             \
  using name##16 = vec<element, 16>;
__SCYTHE_FOR_EACH_ELEMENT(__SCYTHE_ALIASES)

// SYCL 1.2.1
using byte = std::uint8_t;
using schar = signed char;
using uchar = unsigned char;
using ushort = unsigned short;
using uint = unsigned int;
using ulong = unsigned long;
using longlong = long long;
using ulonglong = unsigned long long;
__SCYTHE_ALIASES(schar, schar)
__SCYTHE_ALIASES(longlong, longlong)
__SCYTHE_ALIASES(ulonglong, ulonglong)

#define __SCYTHE_OPENCL_ALIASES(name, element)                                 \
  using cl_##name = element;                                                   \
  __SCYTHE_ALIASES(cl_##name, element)
namespace opencl {
using cl_bool = bool;
__SCYTHE_FOR_EACH_ELEMENT(__SCYTHE_OPENCL_ALIASES)
} // namespace opencl
using namespace opencl;
#undef __SCYTHE_OPENCL_ALIASES
#undef __SCYTHE_ALIASES

__SCYTHE_END_SYCL

// Programs written for DPC++ count on it to bring <CL/cl.h>. These are the
// types on which that header and SYCL agree, so both may be in scope.
using sycl::opencl::cl_char, sycl::opencl::cl_uchar, sycl::opencl::cl_short,
    sycl::opencl::cl_ushort, sycl::opencl::cl_int, sycl::opencl::cl_uint,
    sycl::opencl::cl_long, sycl::opencl::cl_ulong, sycl::opencl::cl_float,
    sycl::opencl::cl_double;
// As in that header, where it is no bool.
using cl_bool = cl_uint;

#endif // __SCYTHE_SYCL_VEC_HPP
