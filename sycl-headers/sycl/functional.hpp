//===- functional.hpp - Function objects and their identities ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_FUNCTIONAL_HPP
#define __SCYTHE_SYCL_FUNCTIONAL_HPP

#include <functional>
#include <sycl/detail/elementwise.hpp>

namespace __scythe {

/// `__y` where `__takes_second` holds, and else `__x`, element by element.
template <class _Mask, class _T>
constexpr _T __choose(const _Mask &__takes_second, _T __x, const _T &__y) {
  if constexpr (__is_container<_Mask>) {
    for (std::size_t __i = 0; __i < _Mask::size(); ++__i)
      __x[__i] = __takes_second[__i] ? __y[__i] : __x[__i];
    return __x;
  } else {
    return __takes_second ? __y : __x;
  }
}

/// The result of a logical operator, in the type of its operands.
template <class _T, class _Result>
constexpr _T __as_operand(const _Result &__result) {
  if constexpr (__is_container<_T>) {
    _T __converted{};
    __scythe::__append(&__converted[0], __result);
    return __converted;
  } else {
    return static_cast<_T>(__result);
  }
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

// Programs pass the standard's function objects and ours interchangeably.
using std::plus, std::multiplies, std::bit_and, std::bit_or, std::bit_xor;

#define __SCYTHE_FUNCTION_OBJECT(name, typed, transparent)                     \
  template <class _T = void> struct name {                                     \
    constexpr _T operator()(const _T &__x, const _T &__y) const {              \
      return typed;                                                            \
    }                                                                          \
  };                                                                           \
  template <> struct name<void> {                                              \
    using is_transparent = void;                                               \
    template <class _X, class _Y>                                              \
    constexpr auto operator()(const _X &__x, const _Y &__y) const {            \
      return transparent;                                                      \
    }                                                                          \
  };
__SCYTHE_FUNCTION_OBJECT(logical_and, __scythe::__as_operand<_T>(__x &&__y),
                         __x &&__y)
__SCYTHE_FUNCTION_OBJECT(logical_or, __scythe::__as_operand<_T>(__x || __y),
                         __x || __y)
__SCYTHE_FUNCTION_OBJECT(minimum, __scythe::__choose(__y < __x, __x, __y),
                         (minimum<std::common_type_t<_X, _Y>>()(__x, __y)))
__SCYTHE_FUNCTION_OBJECT(maximum, __scythe::__choose(__x < __y, __x, __y),
                         (maximum<std::common_type_t<_X, _Y>>()(__x, __y)))
#undef __SCYTHE_FUNCTION_OBJECT

__SCYTHE_END_SYCL

namespace __scythe {

template <class _Op, class _T, template <class> class... _Kinds>
inline constexpr bool __is_operation =
    ((std::is_same_v<_Op, _Kinds<_T>> || std::is_same_v<_Op, _Kinds<void>> ||
      std::is_same_v<_Op, _Kinds<const _T>>) ||
     ...);

/// The identity of \p _Op on \p _T, whose elements are \p _Element, or nullptr.
template <class _Op, class _T, class _Element = _T>
constexpr auto __find_identity() {
  using _Limits = std::numeric_limits<_Element>;
  constexpr bool __is_integer = std::is_integral_v<_Element>;
  if constexpr (__is_container<_Element>)
    return __find_identity<_Op, _T, typename _Element::value_type>();
  else if constexpr (!__is_number<_Element>)
    return nullptr;
  else if constexpr (__is_operation<_Op, _T, sycl::plus> ||
                     (__is_integer &&
                      __is_operation<_Op, _T, sycl::bit_or, sycl::bit_xor,
                                     sycl::logical_or, std::logical_or>))
    return _T(_Element(0));
  else if constexpr (__is_operation<_Op, _T, sycl::multiplies> ||
                     (__is_integer && __is_operation<_Op, _T, sycl::logical_and,
                                                     std::logical_and>))
    return _T(_Element(1));
  else if constexpr (__is_integer && __is_operation<_Op, _T, sycl::bit_and>)
    return _T(static_cast<_Element>(-1));
#if !__FINITE_MATH_ONLY__
  else if constexpr (!__is_integer && __is_operation<_Op, _T, sycl::minimum>)
    return _T(_Limits::infinity());
  else if constexpr (!__is_integer && __is_operation<_Op, _T, sycl::maximum>)
    return _T(-_Limits::infinity());
#endif
  else if constexpr (__is_operation<_Op, _T, sycl::minimum>)
    return _T((_Limits::max)());
  else if constexpr (__is_operation<_Op, _T, sycl::maximum>)
    return _T(_Limits::lowest());
  else
    return nullptr;
}

template <class _Op, class _T, class = decltype(__find_identity<_Op, _T>())>
struct __known_identity {
  static constexpr _T value = __find_identity<_Op, _T>();
};
template <class _Op, class _T>
struct __known_identity<_Op, _T, std::nullptr_t> {};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _Op, class _T>
struct has_known_identity
    : std::bool_constant<!std::is_null_pointer_v<
          decltype(__scythe::__find_identity<std::decay_t<_Op>,
                                             std::decay_t<_T>>())>> {};
template <class _Op, class _T>
inline constexpr bool has_known_identity_v = has_known_identity<_Op, _T>::value;

template <class _Op, class _T>
struct known_identity
    : __scythe::__known_identity<std::decay_t<_Op>, std::decay_t<_T>> {};
template <class _Op, class _T>
inline constexpr _T known_identity_v = known_identity<_Op, _T>::value;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_FUNCTIONAL_HPP
