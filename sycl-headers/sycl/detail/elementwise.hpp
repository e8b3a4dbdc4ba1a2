//===- elementwise.hpp - What vec and marray share --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A container is a vec, a swizzle or an marray. Their operators are templates
/// in a namespace that only argument-dependent lookup reaches, so they cost
/// nothing until used and lose to overloads that users write themselves.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_ELEMENTWISE_HPP
#define __SCYTHE_SYCL_DETAIL_ELEMENTWISE_HPP

#include <cstdint>
#include <sycl/detail/narrow_pairs.hpp>
#include <sycl/half.hpp>

namespace __scythe {

template <std::size_t _Bytes>
using __signed_of_size = std::conditional_t<
    _Bytes == 1, std::int8_t,
    std::conditional_t<
        _Bytes == 2, std::int16_t,
        std::conditional_t<_Bytes == 4, std::int32_t, std::int64_t>>>;
template <std::size_t _Bytes>
using __unsigned_of_size = std::make_unsigned_t<__signed_of_size<_Bytes>>;

/// The vec or marray that \p _T stands for, or void.
template <class _T, class = void> struct __container_of {
  using type = void;
  static constexpr std::size_t __size = 0;
};
template <class _T>
struct __container_of<_T, std::void_t<typename _T::__container>> {
  using type = typename _T::__container;
  static constexpr std::size_t __size = type::size();
};
template <class _T>
inline constexpr bool __is_container = __container_of<_T>::__size != 0;

template <class _First, class... _Rest>
struct __widest : __container_of<_First> {};
template <class _First, class _Second, class... _Rest>
struct __widest<_First, _Second, _Rest...>
    : __widest<std::conditional_t<(__container_of<_Second>::__size >
                                   __container_of<_First>::__size),
                                  _Second, _First>,
               _Rest...> {};

/// The first of the longest containers among \p _Args, if there is one.
template <class... _Args>
using __widest_container = typename __widest<_Args...>::type::__container;

/// The widest container, if each argument converts to it or to its element.
template <class... _Args>
using __common_container = std::enable_if_t<
    ((std::is_convertible_v<const _Args &, __widest_container<_Args...>> ||
      std::is_convertible_v<
          const _Args &, typename __widest_container<_Args...>::value_type>) &&
     ...),
    __widest_container<_Args...>>;

template <class _T> inline constexpr bool __is_fetched_whole = false;

/// \p __x, for a loop over its elements. A GPU copies a vec first, which takes
/// one load and not one for each element.
template <class _T>
constexpr std::conditional_t<__is_fetched_whole<_T>, _T, const _T &>
__fetch(const _T &__x) {
  return __x;
}

/// \p __x as a \p _V: itself, converted, or repeated in every element.
template <class _V, class _T> constexpr decltype(auto) __spread(const _T &__x) {
  if constexpr (std::is_base_of_v<_V, _T>)
    return __scythe::__fetch<_V>(__x);
  else if constexpr (std::is_convertible_v<const _T &, typename _V::value_type>)
    return _V(static_cast<typename _V::value_type>(__x));
  else
    return static_cast<_V>(__x);
}

/// Whether \p _Args are scalars and containers with \p _Count elements in all.
template <class _T, std::size_t _Count, class... _Args>
inline constexpr bool __fills =
    ((__is_container<_Args> ? __container_of<_Args>::__size : 1) + ... + 0) ==
        _Count &&
    ((__is_container<_Args> || std::is_convertible_v<const _Args &, _T>) &&
     ...);

/// Writes a scalar or each element of a container, and returns the end.
template <class _T, class _Part>
constexpr _T *__append(_T *__out, const _Part &__part) {
  if constexpr (__is_container<_Part>) {
    const _Part &__whole = __scythe::__fetch(__part);
    for (std::size_t __i = 0; __i < __container_of<_Part>::__size; ++__i)
      *__out++ = static_cast<_T>(__whole[__i]);
  } else {
    *__out++ = static_cast<_T>(__part);
  }
  return __out;
}

namespace __elementwise {

/// Containers derive from this. It is a template so that a struct that starts
/// with one container and derives from another has no padding.
template <class> struct __operand {};

#ifdef __SCYTHE_GPU_PASS
#define __SCYTHE_IN_PAIRS(op)                                                  \
  if constexpr (__has_pairs<_V>)                                               \
    if (!__builtin_is_constant_evaluated())                                    \
      return __scythe::__map_pairs<_V>(                                        \
          [](auto __a, auto __b) { return __a op __b; }, __left, __right);
#define __SCYTHE_UNARY_IN_PAIRS(op)                                            \
  if constexpr (__has_pairs<_V>)                                               \
    if (!__builtin_is_constant_evaluated())                                    \
      return __scythe::__map_pairs<_V>([](auto __a) { return op __a; }, __only);
#else
#define __SCYTHE_UNARY_IN_PAIRS(op)
#define __SCYTHE_IN_PAIRS(op)
#endif
#define __SCYTHE_ONE_BY_ONE(op)
#define __SCYTHE_TO_ELEMENT static_cast<typename _V::value_type>

#define __SCYTHE_BINARY(op, result, convert, way)                              \
  template <class _X, class _Y, class _V = __common_container<_X, _Y>>         \
  constexpr result operator op(const _X &__x, const _Y &__y) {                 \
    const _V &__left = __scythe::__spread<_V>(__x);                            \
    const _V &__right = __scythe::__spread<_V>(__y);                           \
    way(op) result __result;                                                   \
    for (std::size_t __i = 0; __i < _V::size(); ++__i)                         \
      __result[__i] = convert(__left[__i] op __right[__i]);                    \
    return __result;                                                           \
  }
#define __SCYTHE_LOGICAL(op)                                                   \
  __SCYTHE_BINARY(op, typename _V::__mask, _V::__truth, __SCYTHE_ONE_BY_ONE)
#define __SCYTHE_OPERATION(op, way)                                            \
  __SCYTHE_BINARY(op, _V, __SCYTHE_TO_ELEMENT, way)                            \
  template <class _X, class _V = typename std::decay_t<_X>::__container,       \
            class _Y = _V,                                                     \
            __require<std::is_same_v<_V, __common_container<_V, _Y>>> = 0>     \
  constexpr _X &&operator op## = (_X && __x, const _Y &__y) {                  \
    __x.__assign(__elementwise::operator op(__x, __y));                        \
    return static_cast<_X &&>(__x);                                            \
  }
#define __SCYTHE_ARITHMETIC(op) __SCYTHE_OPERATION(op, __SCYTHE_ONE_BY_ONE)
#define __SCYTHE_PACKED(op) __SCYTHE_OPERATION(op, __SCYTHE_IN_PAIRS)
#define __SCYTHE_UNARY(op, result, convert, way)                               \
  template <class _X, class _V = typename _X::__container>                     \
  constexpr result operator op(const _X &__x) {                                \
    const _V &__only = __scythe::__spread<_V>(__x);                            \
    way(op) result __result;                                                   \
    for (std::size_t __i = 0; __i < _V::size(); ++__i)                         \
      __result[__i] = convert(op __only[__i]);                                 \
    return __result;                                                           \
  }
#define __SCYTHE_STEP(op, assignment)                                          \
  template <class _X, class = typename std::decay_t<_X>::__container>          \
  constexpr _X &&operator op(_X &&__x) {                                       \
    return static_cast<_X &&>(__x) assignment 1;                               \
  }                                                                            \
  template <class _X, class _V = typename std::decay_t<_X>::__container>       \
  constexpr _V operator op(_X &&__x, int) {                                    \
    const _V __old = __x;                                                      \
    return op __x, __old;                                                      \
  }
// clang-format off
__SCYTHE_PACKED(+) __SCYTHE_PACKED(-) __SCYTHE_PACKED(*)
__SCYTHE_ARITHMETIC(/) __SCYTHE_ARITHMETIC(%) __SCYTHE_ARITHMETIC(<<)
__SCYTHE_ARITHMETIC(>>) __SCYTHE_ARITHMETIC(&) __SCYTHE_ARITHMETIC(|)
__SCYTHE_ARITHMETIC(^)
__SCYTHE_LOGICAL(&&) __SCYTHE_LOGICAL(||) __SCYTHE_LOGICAL(==)
__SCYTHE_LOGICAL(!=) __SCYTHE_LOGICAL(<) __SCYTHE_LOGICAL(>)
__SCYTHE_LOGICAL(<=) __SCYTHE_LOGICAL(>=)
__SCYTHE_UNARY(+, _V, __SCYTHE_TO_ELEMENT, __SCYTHE_ONE_BY_ONE)
__SCYTHE_UNARY(-, _V, __SCYTHE_TO_ELEMENT, __SCYTHE_UNARY_IN_PAIRS)
__SCYTHE_UNARY(~, _V, __SCYTHE_TO_ELEMENT, __SCYTHE_ONE_BY_ONE)
__SCYTHE_UNARY(!, typename _V::__mask, _V::__truth, __SCYTHE_ONE_BY_ONE)
__SCYTHE_STEP(++, +=) __SCYTHE_STEP(--, -=)
// clang-format on
#undef __SCYTHE_STEP
#undef __SCYTHE_UNARY
#undef __SCYTHE_PACKED
#undef __SCYTHE_ARITHMETIC
#undef __SCYTHE_OPERATION
#undef __SCYTHE_LOGICAL
#undef __SCYTHE_BINARY
#undef __SCYTHE_TO_ELEMENT
#undef __SCYTHE_ONE_BY_ONE
#undef __SCYTHE_UNARY_IN_PAIRS
#undef __SCYTHE_IN_PAIRS

} // namespace __elementwise
} // namespace __scythe

/// Calls alias(name, element) for each element type that has short names.
#define __SCYTHE_FOR_EACH_ELEMENT(alias)                                       \
  alias(char, std::int8_t) alias(uchar, std::uint8_t)                          \
      alias(short, std::int16_t) alias(ushort, std::uint16_t)                  \
          alias(int, std::int32_t) alias(uint, std::uint32_t)                  \
              alias(long, std::int64_t) alias(ulong, std::uint64_t)            \
                  alias(half, half) alias(float, float) alias(double, double)

#endif // __SCYTHE_SYCL_DETAIL_ELEMENTWISE_HPP
