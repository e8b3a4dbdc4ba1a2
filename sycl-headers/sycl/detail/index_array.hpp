//===- index_array.hpp - What id and range share ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// One to three sizes with element-wise operators.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_INDEX_ARRAY_HPP
#define __SCYTHE_SYCL_DETAIL_INDEX_ARRAY_HPP

#include <cstddef>
#include <sycl/detail/namespace.hpp>
#include <type_traits>

/// Runs the statement with __d as each dimension. A loop would be copied to
/// every use of an index, and LLVM takes time in the square of a kernel's
/// loops.
#define __SCYTHE_EACH_DIMENSION(...)                                           \
  do {                                                                         \
    {                                                                          \
      constexpr int __d = 0;                                                   \
      __VA_ARGS__;                                                             \
    }                                                                          \
    if constexpr (_Dims > 1) {                                                 \
      constexpr int __d = 1;                                                   \
      __VA_ARGS__;                                                             \
    }                                                                          \
    if constexpr (_Dims > 2) {                                                 \
      constexpr int __d = 2;                                                   \
      __VA_ARGS__;                                                             \
    }                                                                          \
  } while (false)

/// Takes the parentheses off a list that a macro was given.
#define __SCYTHE_UNWRAP(...) __VA_ARGS__

namespace __scythe {

/// Constructs the classes whose constructors SYCL keeps from users.
struct __builder {
  template <class _T, class... _Args>
  static constexpr _T __make(const _Args &...__args) {
    return _T(__args...);
  }
};

template <bool _Condition> using __require = std::enable_if_t<_Condition, int>;
template <class _T>
using __require_index = __require<std::is_integral_v<_T> || std::is_enum_v<_T>>;

/// The result of a conversion to size_t that only one dimension allows. A
/// conversion template would not go on to convert to int.
struct __no_conversion {};
template <int _Dims>
using __size_if_1d =
    std::conditional_t<_Dims == 1, std::size_t, __no_conversion>;

template <class _Derived, int _Dims> class __index_array {
  static_assert(_Dims >= 1 && _Dims <= 3, "SYCL has 1, 2 or 3 dimensions");

public:
  static constexpr int dimensions = _Dims;

  constexpr std::size_t get(int __dim) const noexcept { return __at[__dim]; }
  constexpr std::size_t &operator[](int __dim) noexcept { return __at[__dim]; }
  constexpr std::size_t operator[](int __dim) const noexcept {
    return __at[__dim];
  }

  friend constexpr bool operator==(const _Derived &__x,
                                   const _Derived &__y) noexcept {
    bool __same = true;
    __SCYTHE_EACH_DIMENSION(__same &= __x.__at[__d] == __y.__at[__d]);
    return __same;
  }
  friend constexpr bool operator!=(const _Derived &__x,
                                   const _Derived &__y) noexcept {
    return !(__x == __y);
  }

  // The scalar forms are templates so that they beat id<1>'s conversion.
#define __SCYTHE_BINARY(op)                                                    \
  friend constexpr _Derived operator op(_Derived __x,                          \
                                        const _Derived &__y) noexcept {        \
    __SCYTHE_EACH_DIMENSION(__x.__at[__d] = __x.__at[__d] op __y.__at[__d]);   \
    return __x;                                                                \
  }                                                                            \
  template <class _T, __require_index<_T> = 0>                                 \
  friend constexpr _Derived operator op(const _Derived &__x,                   \
                                        _T __y) noexcept {                     \
    return __x op __filled(__y);                                               \
  }                                                                            \
  template <class _T, __require_index<_T> = 0>                                 \
  friend constexpr _Derived operator op(_T __x,                                \
                                        const _Derived &__y) noexcept {        \
    return __filled(__x) op __y;                                               \
  }
#define __SCYTHE_ARITHMETIC(op)                                                \
  __SCYTHE_BINARY(op)                                                          \
  friend constexpr _Derived &operator op## =                                   \
      (_Derived & __x, const _Derived &__y) noexcept {                         \
    return __x = __x op __y;                                                   \
  }                                                                            \
  template <class _T, __require_index<_T> = 0>                                 \
  friend constexpr _Derived &operator op## =                                   \
      (_Derived & __x, _T __y) noexcept {                                      \
    return __x = __x op __y;                                                   \
  }
  // clang-format off
  __SCYTHE_ARITHMETIC(+) __SCYTHE_ARITHMETIC(-) __SCYTHE_ARITHMETIC(*)
  __SCYTHE_ARITHMETIC(/) __SCYTHE_ARITHMETIC(%) __SCYTHE_ARITHMETIC(<<)
  __SCYTHE_ARITHMETIC(>>) __SCYTHE_ARITHMETIC(&) __SCYTHE_ARITHMETIC(|)
  __SCYTHE_ARITHMETIC(^)
  __SCYTHE_BINARY(&&) __SCYTHE_BINARY(||) __SCYTHE_BINARY(<)
  __SCYTHE_BINARY(>) __SCYTHE_BINARY(<=) __SCYTHE_BINARY(>=)
#undef __SCYTHE_ARITHMETIC
#undef __SCYTHE_BINARY

  friend constexpr _Derived operator+(const _Derived &__x) noexcept {
    return __x;
  }
  // clang-format on
  friend constexpr _Derived operator-(const _Derived &__x) noexcept {
    return 0 - __x;
  }
  friend constexpr _Derived &operator++(_Derived &__x) noexcept {
    return __x += 1;
  }
  friend constexpr _Derived &operator--(_Derived &__x) noexcept {
    return __x -= 1;
  }
  friend constexpr _Derived operator++(_Derived &__x, int) noexcept {
    return ++__x - 1;
  }
  friend constexpr _Derived operator--(_Derived &__x, int) noexcept {
    return --__x + 1;
  }

  static constexpr _Derived __filled(std::size_t __value) noexcept {
    _Derived __result;
    __SCYTHE_EACH_DIMENSION(__result.__at[__d] = __value);
    return __result;
  }

  constexpr __index_array() noexcept : __at{} {}
  template <int _N = _Dims, __require<_N == 1> = 0>
  constexpr __index_array(std::size_t __d0) noexcept : __at{__d0} {}
  template <int _N = _Dims, __require<_N == 2> = 0>
  constexpr __index_array(std::size_t __d0, std::size_t __d1) noexcept
      : __at{__d0, __d1} {}
  template <int _N = _Dims, __require<_N == 3> = 0>
  constexpr __index_array(std::size_t __d0, std::size_t __d1,
                          std::size_t __d2) noexcept
      : __at{__d0, __d1, __d2} {}

  std::size_t __at[_Dims];
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_INDEX_ARRAY_HPP
