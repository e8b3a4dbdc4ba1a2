//===- kernel_entry.hpp - Where headers meet the compiler -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The two templates that the compiler looks for, and the marks that it reads
/// on classes.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_KERNEL_ENTRY_HPP
#define __SCYTHE_SYCL_DETAIL_KERNEL_ENTRY_HPP

#include <scythe/kernel_table.h>
#include <sycl/detail/namespace.hpp>

#ifdef __SCYTHE__
/// "accessor", "local_accessor", "image_accessor" and "sampler" start with the
/// words that __scythe::__site_kind describes; their other members are plain
/// data. Kernels may name a variable whose class is marked "device_global" or
/// "work_group_static".
/// A "hierarchical" launcher runs its kernel once for each group.
#define __SCYTHE_MARK(kind) [[clang::annotate("scythe." kind)]]
#else
#define __SCYTHE_MARK(kind)
#include <typeinfo>
#endif

namespace __scythe {

/// This source file's kernels; the integration header sets it.
[[maybe_unused]] static __module *__this_module;

/// Identifies a kernel.
/// \tparam _Name is the user's kernel name, or void.
/// \tparam _User is the user's lambda or functor.
/// \tparam _Object is what travels to the device: _User or a struct holding it.
/// \tparam _Launcher has `static void __run(const _Object &)`, which a
/// work-item executes. Only a device compilation instantiates it.
template <class _Name, class _User, class _Object, class _Launcher,
          __launch_kind _Kind, int _Dimensions>
struct __attribute__((__visibility__("hidden"))) __kernel_entry {
#ifdef __SYCL_DEVICE_ONLY__
  [[clang::annotate("scythe.kernel")]] static void
  __body(const _Object &__object) {
    _Launcher::__run(__object);
  }
#endif

  /// What the runtime looks up in __this_module: an alias, or "KEY", or
  /// "KEY:A,B,..." with the host's offset of each capture in the table when the
  /// host lays them out differently. Null without a device compilation.
#if defined(__SYCL_DEVICE_ONLY__)
  static const char *__binding() {
    (void)&__body;
    return nullptr;
  }
#elif defined(__SCYTHE__)
  [[clang::annotate("scythe.binding")]] static const char *__binding() {
    return nullptr; // The host compilation replaces this.
  }
#else
  static const char *__binding() { return typeid(__kernel_entry).name(); }
#endif
};

/// Finds a kernel from its name, or from its functor's type if it has none.
template <class _Name>
struct __attribute__((__visibility__("hidden"))) __kernel_named {
  /// The kernel's key, or an alias of it.
#ifdef __SCYTHE__
  [[clang::annotate("scythe.name")]] static const char *__key() {
    return nullptr; // The host compilation replaces this.
  }
#else
  static const char *__key() { return typeid(__kernel_named).name(); }
#endif
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_KERNEL_ENTRY_HPP
