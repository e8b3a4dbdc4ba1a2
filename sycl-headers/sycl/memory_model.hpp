//===- memory_model.hpp - Orders, scopes and fences -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The memory model, mapped onto the scoped atomic builtins of Clang.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_MEMORY_MODEL_HPP
#define __SCYTHE_SYCL_MEMORY_MODEL_HPP

#include <sycl/detail/namespace.hpp>

__SCYTHE_BEGIN_SYCL

enum class memory_order { relaxed, acquire, release, acq_rel, seq_cst };

inline constexpr auto memory_order_relaxed = memory_order::relaxed;
inline constexpr auto memory_order_acquire = memory_order::acquire;
inline constexpr auto memory_order_release = memory_order::release;
inline constexpr auto memory_order_acq_rel = memory_order::acq_rel;
inline constexpr auto memory_order_seq_cst = memory_order::seq_cst;

enum class memory_scope { work_item, sub_group, work_group, device, system };

inline constexpr auto memory_scope_work_item = memory_scope::work_item;
inline constexpr auto memory_scope_sub_group = memory_scope::sub_group;
inline constexpr auto memory_scope_work_group = memory_scope::work_group;
inline constexpr auto memory_scope_device = memory_scope::device;
inline constexpr auto memory_scope_system = memory_scope::system;

__SCYTHE_END_SYCL

namespace __scythe {

constexpr int __builtin_order(sycl::memory_order __order) {
  return __order == sycl::memory_order::relaxed   ? __ATOMIC_RELAXED
         : __order == sycl::memory_order::acquire ? __ATOMIC_ACQUIRE
         : __order == sycl::memory_order::release ? __ATOMIC_RELEASE
         : __order == sycl::memory_order::acq_rel ? __ATOMIC_ACQ_REL
                                                  : __ATOMIC_SEQ_CST;
}

} // namespace __scythe

#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
/// Gives the next atomic operation its scope, which Clang drops on this target.
extern "C" void __scythe_atomic_scope(int) noexcept;
#define __SCYTHE_SCOPED(name, scope, ...)                                      \
  (__scythe_atomic_scope(scope), __scoped_atomic_##name(__VA_ARGS__, scope))
#else
#define __SCYTHE_SCOPED(name, scope, ...)                                      \
  __scoped_atomic_##name(__VA_ARGS__, scope)
#endif

// Calls an __atomic builtin. Clang turns a scope that is not a constant into
// five copies of the call, so the three that targets tell apart are spelled
// out.
#ifdef __SYCL_DEVICE_ONLY__
#define __SCYTHE_ATOMIC(name, scope, ...)                                      \
  ((scope) <= sycl::memory_scope::work_group                                   \
       ? __SCYTHE_SCOPED(name, __MEMORY_SCOPE_WRKGRP, __VA_ARGS__)             \
   : (scope) == sycl::memory_scope::device                                     \
       ? __SCYTHE_SCOPED(name, __MEMORY_SCOPE_DEVICE, __VA_ARGS__)             \
       : __SCYTHE_SCOPED(name, __MEMORY_SCOPE_SYSTEM, __VA_ARGS__))
#else
#define __SCYTHE_ATOMIC(name, scope, ...)                                      \
  ((void)(scope), __atomic_##name(__VA_ARGS__))
#endif

__SCYTHE_BEGIN_SYCL

inline void atomic_fence(memory_order __order, memory_scope __scope) {
  __SCYTHE_ATOMIC(thread_fence, __scope, __scythe::__builtin_order(__order));
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_MEMORY_MODEL_HPP
