//===- relational.hpp - Relational builtins ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_RELATIONAL_HPP
#define __SCYTHE_SYCL_BUILTINS_RELATIONAL_HPP

#include <sycl/builtins/libm.hpp>

namespace __scythe {

template <class _T> constexpr auto __bits_of(_T __x) {
  return __builtin_bit_cast(__unsigned_of_size<sizeof(_T)>, __x);
}
template <class _T> constexpr auto __magnitude_bits(_T __x) {
  using _Signed = __signed_of_size<sizeof(_T)>;
  return static_cast<_Signed>(__bits_of(__x) &
                              (std::numeric_limits<_Signed>::max)());
}
template <class _T>
inline constexpr auto __infinity_bits =
    (std::numeric_limits<__signed_of_size<sizeof(_T)>>::max)() >>
    (std::numeric_limits<_T>::digits - 1)
        << (std::numeric_limits<_T>::digits - 1);

/// A vec holds a truth value in each element's top bit.
template <class _T> constexpr bool __is_set(_T __x) {
  if constexpr (std::is_same_v<_T, bool>)
    return __x;
  else
    return static_cast<std::make_signed_t<_T>>(__x) < 0;
}

template <class _T> std::size_t __count_set(const _T &__x) {
  if constexpr (std::is_integral_v<_T>) {
    return __is_set(__x);
  } else {
    std::size_t __count = 0;
    for (std::size_t __i = 0; __i < _T::size(); ++__i)
      __count += __is_set(__x[__i]);
    return __count;
  }
}

/// The result of any and all: int for a vec, and otherwise bool.
template <class _T, class = void>
struct __verdict : std::enable_if<std::is_integral_v<_T>, bool> {};
template <class _T>
struct __verdict<_T, std::void_t<typename _T::__container>> {
  using type = std::conditional_t<
      std::is_same_v<typename _T::__container::__mask::value_type, bool>, bool,
      int>;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

#define __SCYTHE_TEST_FORM(name, arity, type, value)                           \
  template <class = void> bool(name)(__SCYTHE_PARAMS##arity(type)) {           \
    return value;                                                              \
  }
#define __SCYTHE_TEST(name, arity, value)                                      \
  __SCYTHE_TEST_FORM(name, arity, float, value)                                \
  __SCYTHE_TEST_FORM(name, arity, double, value)                               \
  __SCYTHE_TEST_FORM(name, arity, half, value)                                 \
  __SCYTHE_LIFT((name))
__SCYTHE_TEST(isequal, 2, __x == __y)
__SCYTHE_TEST(isnotequal, 2, __x != __y)
__SCYTHE_TEST(isgreater, 2, __x > __y)
__SCYTHE_TEST(isgreaterequal, 2, __x >= __y)
__SCYTHE_TEST(isless, 2, __x < __y)
__SCYTHE_TEST(islessequal, 2, __x <= __y)
__SCYTHE_TEST(islessgreater, 2, (__x < __y || __x > __y))
__SCYTHE_TEST(isordered, 2, __x == __x && __y == __y)
__SCYTHE_TEST(isunordered, 2, __x != __x || __y != __y)

// These read the bits, so they still work under -ffast-math.
#define __SCYTHE_MAGNITUDE __scythe::__magnitude_bits(__x)
#define __SCYTHE_INFINITY __scythe::__infinity_bits<decltype(__x)>
__SCYTHE_TEST(isfinite, 1, __SCYTHE_MAGNITUDE < __SCYTHE_INFINITY)
__SCYTHE_TEST(isinf, 1, __SCYTHE_MAGNITUDE == __SCYTHE_INFINITY)
__SCYTHE_TEST(isnan, 1, __SCYTHE_MAGNITUDE > __SCYTHE_INFINITY)
__SCYTHE_TEST(isnormal, 1,
              (__SCYTHE_MAGNITUDE & __SCYTHE_INFINITY) != 0 &&
                  __SCYTHE_MAGNITUDE < __SCYTHE_INFINITY)
__SCYTHE_TEST(signbit, 1, __scythe::__is_set(__scythe::__bits_of(__x)))
#undef __SCYTHE_INFINITY
#undef __SCYTHE_MAGNITUDE
#undef __SCYTHE_TEST
#undef __SCYTHE_TEST_FORM

template <class _T> typename __scythe::__verdict<_T>::type any(const _T &__x) {
  return __scythe::__count_set(__x) != 0;
}
template <class _T> typename __scythe::__verdict<_T>::type all(const _T &__x) {
  return __scythe::__count_set(__x) ==
         (std::is_integral_v<_T> ? 1 : __scythe::__container_of<_T>::__size);
}

template <
    class _T, class _Y, class _Z,
    __scythe::__require<__scythe::__is_number<_T> && std::is_same_v<_T, _Y> &&
                        std::is_same_v<_T, _Z>> = 0>
_T bitselect(_T __x, _Y __y, _Z __z) {
  using __scythe::__bits_of;
  return __builtin_bit_cast(_T, static_cast<decltype(__bits_of(__x))>(
                                    (__bits_of(__x) & ~__bits_of(__z)) |
                                    (__bits_of(__y) & __bits_of(__z))));
}
__SCYTHE_LIFT(bitselect)

template <class _T, __scythe::__require<__scythe::__is_number<_T>> = 0>
_T select(_T __x, _T __y, bool __takes_second) {
  return __takes_second ? __y : __x;
}
template <class _X, class _Y, class _Mask, class = typename _Mask::__container,
          class _V = __scythe::__common_container<_X, _Y>>
_V select(const _X &__x, const _Y &__y, const _Mask &__mask) {
  static_assert(_Mask::size() == _V::size(),
                "select takes a mask with one element for each of the result");
  _V __result{};
  for (std::size_t __i = 0; __i < _V::size(); ++__i)
    __result[__i] = __scythe::__is_set(__mask[__i]) ? __y[__i] : __x[__i];
  return __result;
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BUILTINS_RELATIONAL_HPP
