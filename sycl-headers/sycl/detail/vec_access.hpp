//===- vec_access.hpp - Members of vec and of swizzles ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Everything that can be written with operator[] and swizzle() alone.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_VEC_ACCESS_HPP
#define __SCYTHE_SYCL_DETAIL_VEC_ACCESS_HPP

#include <sycl/detail/convert.hpp>
#include <sycl/multi_ptr.hpp>
#include <utility>

__SCYTHE_BEGIN_SYCL

template <class _T, int _N> class vec;

__SCYTHE_END_SYCL

namespace __scythe {

#ifdef __SCYTHE_GPU_PASS
template <class _T, int _N>
inline constexpr bool __is_fetched_whole<sycl::vec<_T, _N>> = true;
#endif

template <class _Self, class _T, int _N>
class __vec_access : __elementwise::__operand<_Self> {
  constexpr _Self &__self() { return static_cast<_Self &>(*this); }
  constexpr const _Self &__self() const {
    return static_cast<const _Self &>(*this);
  }

  /// Half of the elements, of which a vector of three counts as having four.
  template <int _First, int _Step, class _V, int... _I>
  static constexpr auto __slice(_V &__v, std::integer_sequence<int, _I...>) {
    static_assert(_N > 1, "a vector of one element has no halves");
    return __v.template __select<(_First + _Step * _I)...>();
  }

public:
  using element_type = _T;
  using value_type = _T;

  static constexpr std::size_t size() noexcept { return _N; }
  static constexpr std::size_t byte_size() noexcept {
    return sizeof(_T) * (_N == 3 ? 4 : _N);
  }
  static constexpr std::size_t get_count() noexcept { return size(); }
  static constexpr std::size_t get_size() noexcept { return byte_size(); }

  template <class _U,
            sycl::rounding_mode _Mode = sycl::rounding_mode::automatic>
  sycl::vec<_U, _N> convert() const {
    const _Self &__from = __scythe::__fetch(__self());
    sycl::vec<_U, _N> __result;
    for (int __i = 0; __i < _N; ++__i)
      __result[__i] = __convert<_U, _Mode>(__from[__i]);
    return __result;
  }

  template <class _V> _V as() const {
    static_assert(sizeof(_V) == byte_size(),
                  "'as' needs a vector type of the same size in bytes");
    return __builtin_bit_cast(_V, static_cast<sycl::vec<_T, _N>>(__self()));
  }

  /// \p __from is a pointer or a multi_ptr. \p __offset counts vectors.
  template <class _Pointer> void load(std::size_t __offset, _Pointer __from) {
    for (int __i = 0; __i < _N; ++__i)
      __self()[__i] = __from[__offset * _N + __i];
  }
  template <class _Pointer>
  void store(std::size_t __offset, _Pointer __to) const {
    for (int __i = 0; __i < _N; ++__i)
      __to[__offset * _N + __i] = __self()[__i];
  }

  // The forms whose template arguments may be spelled out.
  template <sycl::access::address_space _Space,
            sycl::access::decorated _Kind = sycl::access::decorated::legacy>
  void load(std::size_t __offset,
            sycl::multi_ptr<const _T, _Space, _Kind> __from) {
    load(__offset, __from.get());
  }
  template <sycl::access::address_space _Space,
            sycl::access::decorated _Kind = sycl::access::decorated::legacy>
  void load(std::size_t __offset, sycl::multi_ptr<_T, _Space, _Kind> __from) {
    load(__offset, __from.get());
  }
  template <sycl::access::address_space _Space,
            sycl::access::decorated _Kind = sycl::access::decorated::legacy>
  void store(std::size_t __offset,
             sycl::multi_ptr<_T, _Space, _Kind> __to) const {
    store(__offset, __to.get());
  }

#define __SCYTHE_MEMBER(head, body) head{body} head const {body}
#define __SCYTHE_ELEMENT(name, index)                                          \
  __SCYTHE_MEMBER(constexpr decltype(auto) name(),                             \
                  static_assert(index < _N, "the vector has no such element"); \
                  return __self()[index];)
#define __SCYTHE_SLICE(name, first, step)                                      \
  __SCYTHE_MEMBER(                                                             \
      constexpr auto name(),                                                   \
      return (__slice<first, step>(                                            \
          __self(), std::make_integer_sequence<int, (_N + 1) / 2>()));)
  // clang-format off
  __SCYTHE_ELEMENT(x, 0) __SCYTHE_ELEMENT(y, 1) __SCYTHE_ELEMENT(z, 2)
  __SCYTHE_ELEMENT(w, 3) __SCYTHE_ELEMENT(r, 0) __SCYTHE_ELEMENT(g, 1)
  __SCYTHE_ELEMENT(b, 2) __SCYTHE_ELEMENT(a, 3) __SCYTHE_ELEMENT(s0, 0)
  __SCYTHE_ELEMENT(s1, 1) __SCYTHE_ELEMENT(s2, 2) __SCYTHE_ELEMENT(s3, 3)
  __SCYTHE_ELEMENT(s4, 4) __SCYTHE_ELEMENT(s5, 5) __SCYTHE_ELEMENT(s6, 6)
  __SCYTHE_ELEMENT(s7, 7) __SCYTHE_ELEMENT(s8, 8) __SCYTHE_ELEMENT(s9, 9)
  __SCYTHE_ELEMENT(sA, 10) __SCYTHE_ELEMENT(sB, 11) __SCYTHE_ELEMENT(sC, 12)
  __SCYTHE_ELEMENT(sD, 13) __SCYTHE_ELEMENT(sE, 14) __SCYTHE_ELEMENT(sF, 15)
  __SCYTHE_SLICE(lo, 0, 1) __SCYTHE_SLICE(hi, (_N + 1) / 2, 1)
  __SCYTHE_SLICE(even, 0, 2) __SCYTHE_SLICE(odd, 1, 2)

  __SCYTHE_MEMBER(template <int... _I> constexpr auto swizzle(),
                  static_assert(((_I >= 0 && _I < _N) && ...),
                                "the vector has no such element");
                  return __self().template __select<_I...>();)

#ifdef SYCL_SIMPLE_SWIZZLES
  // Each level adds a letter. A macro cannot expand itself, hence the copies.
#define __SCYTHE_NAMED(name, ...)                                              \
  __SCYTHE_MEMBER(constexpr auto name(), return (swizzle<__VA_ARGS__>());)
#define __SCYTHE_LEVEL4(p, q, s, t, name, ...)                                 \
  __SCYTHE_NAMED(name, __VA_ARGS__)                                            \
  __SCYTHE_NAMED(name##p, __VA_ARGS__, 0)                                      \
  __SCYTHE_NAMED(name##q, __VA_ARGS__, 1)                                      \
  __SCYTHE_NAMED(name##s, __VA_ARGS__, 2)                                      \
  __SCYTHE_NAMED(name##t, __VA_ARGS__, 3)
#define __SCYTHE_LEVEL3(p, q, s, t, name, ...)                                 \
  __SCYTHE_NAMED(name, __VA_ARGS__)                                            \
  __SCYTHE_LEVEL4(p, q, s, t, name##p, __VA_ARGS__, 0)                         \
  __SCYTHE_LEVEL4(p, q, s, t, name##q, __VA_ARGS__, 1)                         \
  __SCYTHE_LEVEL4(p, q, s, t, name##s, __VA_ARGS__, 2)                         \
  __SCYTHE_LEVEL4(p, q, s, t, name##t, __VA_ARGS__, 3)
#define __SCYTHE_LEVEL2(p, q, s, t, name, index)                               \
  __SCYTHE_LEVEL3(p, q, s, t, name##p, index, 0)                               \
  __SCYTHE_LEVEL3(p, q, s, t, name##q, index, 1)                               \
  __SCYTHE_LEVEL3(p, q, s, t, name##s, index, 2)                               \
  __SCYTHE_LEVEL3(p, q, s, t, name##t, index, 3)
#define __SCYTHE_LEVEL1(p, q, s, t)                                            \
  __SCYTHE_LEVEL2(p, q, s, t, p, 0) __SCYTHE_LEVEL2(p, q, s, t, q, 1)          \
  __SCYTHE_LEVEL2(p, q, s, t, s, 2) __SCYTHE_LEVEL2(p, q, s, t, t, 3)
  __SCYTHE_LEVEL1(x, y, z, w)
  __SCYTHE_LEVEL1(r, g, b, a)
#undef __SCYTHE_LEVEL1
#undef __SCYTHE_LEVEL2
#undef __SCYTHE_LEVEL3
#undef __SCYTHE_LEVEL4
#undef __SCYTHE_NAMED
#endif
#undef __SCYTHE_SLICE
#undef __SCYTHE_ELEMENT
#undef __SCYTHE_MEMBER

  using __container = sycl::vec<_T, _N>;
  // clang-format on
};

/// Some elements of a vec, by reference. \p _T is const if the vec is.
template <class _T, int... _I>
class __swizzle : public __vec_access<__swizzle<_T, _I...>,
                                      std::remove_const_t<_T>, sizeof...(_I)> {
  using _Element = std::remove_const_t<_T>;
  static constexpr int __count = sizeof...(_I);
  using _Vec = sycl::vec<_Element, __count>;

  static constexpr int __source(int __index) {
    constexpr int __sources[] = {_I..., 0};
    return __sources[__index];
  }

public:
  constexpr explicit __swizzle(_T *__elements) : __elements_(__elements) {}
  constexpr __swizzle(const __swizzle &) = default;

  constexpr _T &operator[](int __index) const {
    return __elements_[__source(__index)];
  }
  constexpr
  operator std::conditional_t<__count == 1, _Element, __no_conversion>() const {
    return {(*this)[0]};
  }

  constexpr const __swizzle &operator=(const __swizzle &__other) const {
    return __assign(__other), *this;
  }
  template <class _Other = _Vec, class = __common_container<_Vec, _Other>>
  constexpr const __swizzle &operator=(const _Other &__other) const {
    return __assign(__spread<_Vec>(__other)), *this;
  }

  template <int... _J> constexpr auto __select() const {
    return __swizzle<_T, __source(_J)...>(__elements_);
  }
  /// Takes a copy, since the source may overlap.
  constexpr void __assign(_Vec __value) const {
    int __next = 0;
    ((__elements_[_I] = __value[__next++]), ...);
  }

private:
  _T *__elements_;
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_VEC_ACCESS_HPP
