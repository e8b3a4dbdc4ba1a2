//===- complex.hpp - Complex numbers, of half too ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A program includes this itself, so that others do not pay for <complex>.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_COMPLEX_COMPLEX_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_COMPLEX_COMPLEX_HPP

#include <complex>
#include <sycl/sycl.hpp>

namespace sycl::ext::oneapi::experimental {

template <class _T> class complex {
  static_assert(std::is_same_v<_T, half> || std::is_same_v<_T, float> ||
                    std::is_same_v<_T, double>,
                "the parts of a complex number are half, float or double");
  using __part = std::conditional_t<std::is_same_v<_T, half>, float, _T>;

public:
  using value_type = _T;
  /// What it is computed as.
  using __standard = std::complex<__part>;

  constexpr complex(_T __re = _T(), _T __im = _T())
      : __real_(__re), __imag_(__im) {}
  template <class _U>
  constexpr complex(const complex<_U> &__other)
      : complex(_T(__other.real()), _T(__other.imag())) {}
  template <class _U>
  constexpr complex(const std::complex<_U> &__other)
      : complex(_T(__other.real()), _T(__other.imag())) {}
  template <class _U> constexpr operator std::complex<_U>() const {
    return {_U(__real_), _U(__imag_)};
  }
  constexpr complex &operator=(_T __re) { return *this = complex(__re); }

  constexpr _T real() const { return __real_; }
  constexpr _T imag() const { return __imag_; }
  constexpr void real(_T __value) { __real_ = __value; }
  constexpr void imag(_T __value) { __imag_ = __value; }
  constexpr __standard __get() const { return {__real_, __imag_}; }

#define __SCYTHE_ARITHMETIC(op)                                                \
  friend complex operator op(const complex &__x, const complex &__y) {         \
    return __x.__get() op __y.__get();                                         \
  }                                                                            \
  friend complex operator op(const complex &__x, _T __y) {                     \
    return __x.__get() op __part(__y);                                         \
  }                                                                            \
  friend complex operator op(_T __x, const complex &__y) {                     \
    return __part(__x) op __y.__get();                                         \
  }                                                                            \
  friend complex &operator op## = (complex & __x, const complex &__y) {        \
    return __x = __x op __y;                                                   \
  }                                                                            \
  friend complex &operator op## = (complex & __x, _T __y) {                    \
    return __x = __x op __y;                                                   \
  }
  __SCYTHE_ARITHMETIC(+)
  __SCYTHE_ARITHMETIC(-)
  __SCYTHE_ARITHMETIC(*)
  __SCYTHE_ARITHMETIC(/)
#undef __SCYTHE_ARITHMETIC

  friend constexpr complex operator+(const complex &__x) { return __x; }
  friend constexpr complex operator-(const complex &__x) {
    return {-__x.__real_, -__x.__imag_};
  }
  friend constexpr bool operator==(const complex &__x, const complex &__y) {
    return __x.__real_ == __y.__real_ && __x.__imag_ == __y.__imag_;
  }
  friend constexpr bool operator==(const complex &__x, _T __y) {
    return __x == complex(__y);
  }
  friend constexpr bool operator==(_T __x, const complex &__y) {
    return complex(__x) == __y;
  }
  friend constexpr bool operator!=(const complex &__x, const complex &__y) {
    return !(__x == __y);
  }
  friend constexpr bool operator!=(const complex &__x, _T __y) {
    return !(__x == __y);
  }
  friend constexpr bool operator!=(_T __x, const complex &__y) {
    return !(__x == __y);
  }

  template <class _Char, class _Traits>
  friend std::basic_istream<_Char, _Traits> &
  operator>>(std::basic_istream<_Char, _Traits> &__in, complex &__x) {
    if (__standard __value; __in >> __value)
      __x = __value;
    return __in;
  }
  template <class _Char, class _Traits>
  friend std::basic_ostream<_Char, _Traits> &
  operator<<(std::basic_ostream<_Char, _Traits> &__out, const complex &__x) {
    return __out << __x.__get();
  }
  friend const stream &operator<<(const stream &__out, const complex &__x) {
    return __out << '(' << __x.__real_ << ',' << __x.__imag_ << ')';
  }

private:
  _T __real_, __imag_;
};

template <class _T> struct is_gencomplex : std::false_type {};
template <class _T>
struct is_gencomplex<complex<_T>>
    : std::bool_constant<std::is_same_v<_T, half> ||
                         std::is_same_v<_T, float> ||
                         std::is_same_v<_T, double>> {};
template <class _T>
inline constexpr bool is_gencomplex_v = is_gencomplex<_T>::value;

#define __SCYTHE_FUNCTION(result, name)                                        \
  template <class _T> result name(const complex<_T> &__x) {                    \
    return std::name(__x.__get());                                             \
  }
__SCYTHE_FUNCTION(_T, real)
__SCYTHE_FUNCTION(_T, imag)
__SCYTHE_FUNCTION(_T, abs)
__SCYTHE_FUNCTION(_T, arg)
__SCYTHE_FUNCTION(_T, norm)
__SCYTHE_FUNCTION(complex<_T>, conj)
__SCYTHE_FUNCTION(complex<_T>, proj)
__SCYTHE_FUNCTION(complex<_T>, exp)
__SCYTHE_FUNCTION(complex<_T>, log)
__SCYTHE_FUNCTION(complex<_T>, log10)
__SCYTHE_FUNCTION(complex<_T>, sqrt)
__SCYTHE_FUNCTION(complex<_T>, sin)
__SCYTHE_FUNCTION(complex<_T>, cos)
__SCYTHE_FUNCTION(complex<_T>, tan)
__SCYTHE_FUNCTION(complex<_T>, sinh)
__SCYTHE_FUNCTION(complex<_T>, cosh)
__SCYTHE_FUNCTION(complex<_T>, tanh)
__SCYTHE_FUNCTION(complex<_T>, asin)
__SCYTHE_FUNCTION(complex<_T>, acos)
__SCYTHE_FUNCTION(complex<_T>, atan)
__SCYTHE_FUNCTION(complex<_T>, asinh)
__SCYTHE_FUNCTION(complex<_T>, acosh)
__SCYTHE_FUNCTION(complex<_T>, atanh)
#undef __SCYTHE_FUNCTION

/// The type of the parts when a real number stands for a complex one.
template <class _T>
using __part_for =
    std::enable_if_t<__scythe::__is_number<_T>,
                     std::conditional_t<std::is_integral_v<_T>, double, _T>>;

#define __SCYTHE_OF_REAL(result, name)                                         \
  template <class _T, class _Part = __part_for<_T>> result name(_T __x) {      \
    return experimental::name(complex<_Part>(__x));                            \
  }
__SCYTHE_OF_REAL(_Part, real)
__SCYTHE_OF_REAL(_Part, imag)
__SCYTHE_OF_REAL(_Part, arg)
__SCYTHE_OF_REAL(_Part, norm)
__SCYTHE_OF_REAL(complex<_Part>, conj)
__SCYTHE_OF_REAL(complex<_Part>, proj)
#undef __SCYTHE_OF_REAL

template <class _T>
complex<_T> polar(const _T &__length, const _T &__angle = _T()) {
  return {__length * sycl::cos(__angle), __length * sycl::sin(__angle)};
}

template <class _T, class _U>
auto pow(const complex<_T> &__x, const complex<_U> &__y) {
  using _Result = complex<decltype(_T() + _U())>;
  return _Result(std::pow(_Result(__x).__get(), _Result(__y).__get()));
}
template <class _T, class _U, class _Part = __part_for<_U>>
auto pow(const complex<_T> &__x, const _U &__y) {
  return experimental::pow(__x, complex<_Part>(__y));
}
template <class _T, class _U, class _Part = __part_for<_T>>
auto pow(const _T &__x, const complex<_U> &__y) {
  return experimental::pow(complex<_Part>(__x), __y);
}

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_COMPLEX_COMPLEX_HPP
