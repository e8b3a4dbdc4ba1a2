//===- atomic.hpp - The atomics of SYCL 1.2.1 -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ATOMIC_HPP
#define __SCYTHE_SYCL_ATOMIC_HPP

#include <sycl/atomic_ref.hpp>
#include <sycl/multi_ptr.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T, access::address_space _Space> class atomic {
public:
  template <class _U, access::decorated _Kind>
  atomic(multi_ptr<_U, _Space, _Kind> __pointer) : __object_(__pointer.get()) {}

  _T load(memory_order __order = memory_order::relaxed) const {
    return __ref().load(__order);
  }
  void store(_T __value, memory_order __order = memory_order::relaxed) const {
    __ref().store(__value, __order);
  }
  bool compare_exchange_strong(
      _T &__expected, _T __desired,
      memory_order __success = memory_order::relaxed,
      memory_order __failure = memory_order::relaxed) const {
    return __ref().compare_exchange_strong(__expected, __desired, __success,
                                           __failure);
  }

#define __SCYTHE_FOR_EACH_UPDATE(define)                                       \
  define(exchange) define(fetch_add) define(fetch_sub) define(fetch_and)       \
      define(fetch_or) define(fetch_xor) define(fetch_min) define(fetch_max)
#define __SCYTHE_MEMBER(name)                                                  \
  _T name(_T __value, memory_order __order = memory_order::relaxed) const {    \
    return __ref().name(__value, __order);                                     \
  }
  __SCYTHE_FOR_EACH_UPDATE(__SCYTHE_MEMBER)
#undef __SCYTHE_MEMBER

private:
  auto __ref() const {
    constexpr memory_scope __scope =
        _Space == access::address_space::local_space ? memory_scope::work_group
                                                     : memory_scope::device;
    return atomic_ref<_T, memory_order::relaxed, __scope, _Space>(*__object_);
  }

  _T *__object_;
};

#define __SCYTHE_FUNCTION(name)                                                \
  template <class _T, access::address_space _Space, class... _Args>            \
  auto atomic_##name(atomic<_T, _Space> __object, _Args &&...__args) {         \
    return __object.name(__args...);                                           \
  }
__SCYTHE_FOR_EACH_UPDATE(__SCYTHE_FUNCTION)
__SCYTHE_FUNCTION(load)
__SCYTHE_FUNCTION(store)
__SCYTHE_FUNCTION(compare_exchange_strong)
#undef __SCYTHE_FUNCTION
#undef __SCYTHE_FOR_EACH_UPDATE

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ATOMIC_HPP
