//===- atomic_ref.hpp - Atomic operations on any object ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ATOMIC_REF_HPP
#define __SCYTHE_SYCL_ATOMIC_REF_HPP

#include <sycl/access.hpp>
#include <sycl/detail/elementwise.hpp>
#include <sycl/memory_model.hpp>

namespace __scythe {

/// The part of \p __order that applies to a load, or to a store.
constexpr sycl::memory_order __read_order(sycl::memory_order __order) {
  return __order == sycl::memory_order::acq_rel   ? sycl::memory_order::acquire
         : __order == sycl::memory_order::release ? sycl::memory_order::relaxed
                                                  : __order;
}
constexpr sycl::memory_order __write_order(sycl::memory_order __order) {
  return __order == sycl::memory_order::acq_rel   ? sycl::memory_order::release
         : __order == sycl::memory_order::acquire ? sycl::memory_order::relaxed
                                                  : __order;
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T, memory_order _Order, memory_scope _Scope,
          access::address_space = access::address_space::generic_space>
class atomic_ref {
  static_assert((std::is_arithmetic_v<_T> || std::is_pointer_v<_T>) &&
                    (sizeof(_T) == 4 || sizeof(_T) == 8),
                "atomic_ref takes a pointer, or an integer or floating-point "
                "type of 32 or 64 bits");
  // Targets agree on integers, so other types are moved as their bits.
  using _Bits [[gnu::may_alias]] = __scythe::__unsigned_of_size<sizeof(_T)>;

public:
  using value_type = _T;
  using difference_type =
      std::conditional_t<std::is_pointer_v<_T>, std::ptrdiff_t, _T>;
  static constexpr std::size_t required_alignment = sizeof(_T);
  static constexpr bool is_always_lock_free = true;
  static constexpr memory_order default_read_order =
      __scythe::__read_order(_Order);
  static constexpr memory_order default_write_order =
      __scythe::__write_order(_Order);
  static constexpr memory_order default_read_modify_write_order = _Order;
  static constexpr memory_scope default_scope = _Scope;

  explicit atomic_ref(_T &__object) noexcept : __object_(&__object) {}
  atomic_ref(const atomic_ref &) noexcept = default;
  atomic_ref &operator=(const atomic_ref &) = delete;

  bool is_lock_free() const noexcept { return true; }

  _T load(memory_order __order = default_read_order,
          memory_scope __scope = _Scope) const noexcept {
    return __decode(__SCYTHE_ATOMIC(
        load_n, __scope, __bits(),
        __scythe::__builtin_order(__scythe::__read_order(__order))));
  }
  void store(_T __value, memory_order __order = default_write_order,
             memory_scope __scope = _Scope) const noexcept {
    __SCYTHE_ATOMIC(
        store_n, __scope, __bits(), __encode(__value),
        __scythe::__builtin_order(__scythe::__write_order(__order)));
  }
  operator _T() const noexcept { return load(); }
  // NOLINTNEXTLINE(misc-unconventional-assign-operator)
  _T operator=(_T __value) const noexcept { return store(__value), __value; }

#define __SCYTHE_UPDATE(name, type)                                            \
  _T name(type __value, memory_order __order = _Order,                         \
          memory_scope __scope = _Scope) const noexcept
#define __SCYTHE_APPLY(name, object, value)                                    \
  __SCYTHE_ATOMIC(name, __scope, object, value,                                \
                  __scythe::__builtin_order(__order))

  __SCYTHE_UPDATE(exchange, _T) {
    return __decode(__SCYTHE_APPLY(exchange_n, __bits(), __encode(__value)));
  }

  bool compare_exchange_strong(_T &__expected, _T __desired,
                               memory_order __success, memory_order __failure,
                               memory_scope __scope = _Scope) const noexcept {
    _Bits __seen = __encode(__expected);
    const bool __swapped = __SCYTHE_ATOMIC(
        compare_exchange_n, __scope, __bits(), &__seen, __encode(__desired),
        false, __scythe::__builtin_order(__success),
        __scythe::__builtin_order(__scythe::__read_order(__failure)));
    __expected = __decode(__seen);
    return __swapped;
  }
  bool compare_exchange_strong(_T &__expected, _T __desired,
                               memory_order __order = _Order,
                               memory_scope __scope = _Scope) const noexcept {
    return compare_exchange_strong(__expected, __desired, __order, __order,
                                   __scope);
  }
  template <class... _Orders>
  bool compare_exchange_weak(_T &__expected, _T __desired,
                             _Orders... __orders) const noexcept {
    return compare_exchange_strong(__expected, __desired, __orders...);
  }

  __SCYTHE_UPDATE(fetch_add, difference_type) {
    if constexpr (std::is_pointer_v<_T>)
      return __decode(__SCYTHE_APPLY(
          fetch_add, __bits(), __value * sizeof(std::remove_pointer_t<_T>)));
#ifndef __clang__
    else if constexpr (std::is_floating_point_v<_T>)
      return __retry([=](_T __old) { return __old + __value; }, __order);
#endif
    else
      return __SCYTHE_APPLY(fetch_add, __object_, __value);
  }
  __SCYTHE_UPDATE(fetch_sub, difference_type) {
    if constexpr (std::is_integral_v<_T>)
      return __SCYTHE_APPLY(fetch_sub, __object_, __value);
    else
      return fetch_add(-__value, __order, __scope);
  }

#define __SCYTHE_BITWISE(name)                                                 \
  __SCYTHE_UPDATE(name, _T) {                                                  \
    static_assert(std::is_integral_v<_T>, #name " needs an integer type");     \
    return __SCYTHE_APPLY(name, __object_, __value);                           \
  }
  __SCYTHE_BITWISE(fetch_and)
  __SCYTHE_BITWISE(fetch_or)
  __SCYTHE_BITWISE(fetch_xor)
#undef __SCYTHE_BITWISE

#ifdef __clang__
#define __SCYTHE_EXTREME(name, op)                                             \
  __SCYTHE_UPDATE(name, _T) { return __SCYTHE_APPLY(name, __object_, __value); }
#else
#define __SCYTHE_EXTREME(name, op)                                             \
  __SCYTHE_UPDATE(name, _T) {                                                  \
    (void)__scope;                                                             \
    return __retry(                                                            \
        [=](_T __old) { return __value op __old ? __value : __old; },          \
        __order);                                                              \
  }
#endif
  __SCYTHE_EXTREME(fetch_min, <)
  __SCYTHE_EXTREME(fetch_max, >)
#undef __SCYTHE_EXTREME
#undef __SCYTHE_APPLY
#undef __SCYTHE_UPDATE

#define __SCYTHE_OPERATOR(op, name)                                            \
  _T operator op## = (difference_type __value) const noexcept {                \
    return name(__value) op __value;                                           \
  }
  __SCYTHE_OPERATOR(+, fetch_add)
  __SCYTHE_OPERATOR(-, fetch_sub)
  __SCYTHE_OPERATOR(&, fetch_and)
  __SCYTHE_OPERATOR(|, fetch_or)
  __SCYTHE_OPERATOR(^, fetch_xor)
#undef __SCYTHE_OPERATOR
  _T operator++() const noexcept { return *this += 1; }
  _T operator--() const noexcept { return *this -= 1; }
  _T operator++(int) const noexcept { return fetch_add(1); }
  _T operator--(int) const noexcept { return fetch_sub(1); }

private:
  _Bits *__bits() const { return reinterpret_cast<_Bits *>(__object_); }
  static _Bits __encode(_T __value) {
    if constexpr (std::is_pointer_v<_T>)
      return reinterpret_cast<_Bits>(__value);
    else
      return __builtin_bit_cast(_Bits, __value);
  }
  static _T __decode(_Bits __value) {
    if constexpr (std::is_pointer_v<_T>)
      return reinterpret_cast<_T>(__value);
    else
      return __builtin_bit_cast(_T, __value);
  }

#ifndef __clang__
  template <class _Function>
  _T __retry(_Function __function, memory_order __order) const {
    _T __old = load(memory_order::relaxed);
    while (!compare_exchange_strong(__old, __function(__old), __order)) {
    }
    return __old;
  }
#endif

  _T *__object_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ATOMIC_REF_HPP
