//===- lift.hpp - From scalar builtins to vector ones -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Scalar builtins are templates even where they name their types, so that
/// under "using namespace sycl" the C library's function of the same name wins.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUILTINS_LIFT_HPP
#define __SCYTHE_SYCL_BUILTINS_LIFT_HPP

#include <sycl/detail/device_builtins.hpp>
#include <sycl/marray.hpp>
#include <sycl/vec.hpp>

namespace __scythe {

/// The argument of a builtin for element \p __index of the container \p _V.
template <class _V, class _T>
constexpr auto __lane(const _T &__x, std::size_t __index) {
  using _Element = typename _V::value_type;
  if constexpr (__container_of<_T>::__size == _V::size())
    return __x[__index];
  else if constexpr (std::is_integral_v<_T> && __is_floating<_Element>)
    return __x;
  else
    return static_cast<_Element>(__x);
}

/// Whether \p _V holds \p _T, and each argument stands for one of the two.
template <class _T, class _V, class... _Args>
inline constexpr bool __are_all =
    std::is_same_v<typename _V::value_type, _T> &&
    ((std::is_same_v<typename __container_of<_Args>::type, _V> ||
      std::is_same_v<_Args, _T>) &&
     ...);

/// Applies \p __function to each element. Truth values give a mask.
template <class _V, class _Function, class... _Args>
auto __map(_Function __function, const _Args &...__args) {
  using _Scalar = decltype(__function(__scythe::__lane<_V>(__args, 0)...));
  constexpr bool __tests = std::is_same_v<_Scalar, bool>;
  std::conditional_t<__tests, typename _V::__mask,
                     typename _V::template __rebind<_Scalar>>
      __result{};
  for (std::size_t __i = 0; __i < _V::size(); ++__i)
    if constexpr (__tests)
      __result[__i] =
          _V::__truth(__function(__scythe::__lane<_V>(__args, __i)...));
    else
      __result[__i] = __function(__scythe::__lane<_V>(__args, __i)...);
  return __result;
}

/// The same for a builtin that writes a second result through \p __out.
template <class _V, class _Function, class _Pointer, class... _Args>
_V __map_with_output(_Function __function, _Pointer __out,
                     const _Args &...__args) {
  _V __result{};
  for (std::size_t __i = 0; __i < _V::size(); ++__i)
    __result[__i] =
        __function(__scythe::__lane<_V>(__args, __i)..., &(*__out)[__i]);
  return __result;
}

} // namespace __scythe

#define __SCYTHE_MAP(name)                                                     \
  return __scythe::__map<_V>([](auto... __x) { return (name)(__x...); },       \
                             __scythe::__fetch(__args)...);

/// Extends the scalar overloads of a builtin to vec, swizzles and marray.
#define __SCYTHE_LIFT(name)                                                    \
  template <class... _Args, class _V = __scythe::__widest_container<_Args...>> \
  auto name(const _Args &...__args) {                                          \
    __SCYTHE_MAP(name)                                                         \
  }

// The bodies of a builtin for the 16-bit \p type, and for a container _V. A GPU
// computes it by \p instruction, and other devices in float.
#ifdef __SCYTHE_GPU_PASS
#define __SCYTHE_NARROW_SCALAR(type, name, arity, instruction)                 \
  return __scythe::__natively([](auto... __n) { return instruction(__n...); }, \
                              __SCYTHE_ARGS##arity(type));
#define __SCYTHE_NARROW_MAP(type, name, instruction)                           \
  if constexpr (__scythe::__has_pairs<_V> &&                                   \
                __scythe::__are_all<type, _V,                                  \
                                    std::decay_t<decltype(__args)>...>)        \
    return __scythe::__map_pairs<_V>(                                          \
        [](auto... __n) { return instruction(__n...); },                       \
        __scythe::__spread<_V>(__args)...);                                    \
  else                                                                         \
    __SCYTHE_MAP(name)
#elif defined(__SYCL_DEVICE_ONLY__)
#define __SCYTHE_NARROW_SCALAR(type, name, arity, instruction)                 \
  if constexpr (std::is_same_v<type, sycl::half>)                              \
    if (__scythe_has_instructions(__scythe::__instructions::__half_math))      \
      return __scythe::__natively(                                             \
          [](auto... __n) { return instruction(__n...); },                     \
          __SCYTHE_ARGS##arity(sycl::half));                                   \
  return (sycl::name)(__SCYTHE_ARGS##arity(float));
#define __SCYTHE_NARROW_MAP(type, name, instruction) __SCYTHE_MAP(name)
#else
#define __SCYTHE_NARROW_SCALAR(type, name, arity, instruction)                 \
  return (sycl::name)(__SCYTHE_ARGS##arity(float));
#define __SCYTHE_NARROW_MAP(type, name, instruction) __SCYTHE_MAP(name)
#endif

/// Adds half and containers to a builtin for which a GPU has \p instruction.
#define __SCYTHE_PACKED_FORMS(name, arity, instruction)                        \
  template <class = void> half name(__SCYTHE_PARAMS##arity(half)) {            \
    __SCYTHE_NARROW_SCALAR(half, name, arity, instruction)                     \
  }                                                                            \
  template <class... _Args, class _V = __scythe::__widest_container<_Args...>> \
  auto name(const _Args &...__args) {                                          \
    __SCYTHE_NARROW_MAP(half, name, instruction)                               \
  }

#define __SCYTHE_PARAMS1(type) type __x
#define __SCYTHE_PARAMS2(type) type __x, type __y
#define __SCYTHE_PARAMS3(type) type __x, type __y, type __z
#define __SCYTHE_ARGS1(type) type(__x)
#define __SCYTHE_ARGS2(type) type(__x), type(__y)
#define __SCYTHE_ARGS3(type) type(__x), type(__y), type(__z)

/// Defines a builtin of \p arity floating-point arguments __x, __y and __z from
/// its float and double forms.
#define __SCYTHE_WIDE_FORMS(name, arity, for_float, for_double)                \
  template <class = void> float name(__SCYTHE_PARAMS##arity(float)) {          \
    return for_float;                                                          \
  }                                                                            \
  template <class = void> double name(__SCYTHE_PARAMS##arity(double)) {        \
    return for_double;                                                         \
  }

/// Adds containers, and half, which is computed in float.
#define __SCYTHE_REAL_FORMS(name, arity, for_float, for_double)                \
  __SCYTHE_WIDE_FORMS(name, arity, for_float, for_double)                      \
  template <class = void> half name(__SCYTHE_PARAMS##arity(half)) {            \
    return (name)(__SCYTHE_ARGS##arity(float));                                \
  }                                                                            \
  __SCYTHE_LIFT(name)

/// The same, from one expression that serves both types.
#define __SCYTHE_REAL(name, arity, ...)                                        \
  __SCYTHE_REAL_FORMS(name, arity, (__VA_ARGS__), (__VA_ARGS__))

/// For a builtin that SYCL declares as a template, so that a call may name the
/// type of each argument.
#define __SCYTHE_NAMED_FORM(name, arity)                                       \
  template <class _X, class... _Ys,                                            \
            __scythe::__require<__scythe::__is_floating<_X> &&                 \
                                1 + sizeof...(_Ys) == arity &&                 \
                                (std::is_same_v<_X, _Ys> && ...)> = 0>         \
  _X name(_X __x, _Ys... __ys) {                                               \
    return name<void>(__x, __ys...);                                           \
  }
#define __SCYTHE_GENERIC(name, arity, ...)                                     \
  __SCYTHE_REAL(name, arity, __VA_ARGS__)                                      \
  __SCYTHE_NAMED_FORM(name, arity)

#endif // __SCYTHE_SYCL_BUILTINS_LIFT_HPP
