//===- Bundle.h - What bundles and kernels stand for ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H
#define SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H

#include "Constants.h"
#include "Registry.h"

namespace scythe::runtime {

struct BundleImpl : Object {
  explicit BundleImpl(ContextImpl &Context) : Context(Context) {}

  /// Null if the bundle lacks it. Several files may hold one kernel.
  KernelRecord *find(const KernelRecord &Wanted) const {
    for (const Ref<KernelRecord> &Held : Kernels)
      if (Held->isSameAs(Wanted))
        return Held.get();
    return nullptr;
  }
  bool holds(const DeviceImpl &Device) const {
    return std::count(Devices.begin(), Devices.end(), &Device) != 0;
  }

  const Ref<ContextImpl> Context;
  std::vector<DeviceImpl *> Devices;
  std::vector<Ref<KernelRecord>> Kernels;
  Constants Values;

  /// Made on demand, so that all copies of a bundle have the same ones.
  std::once_flag HasImages;
  std::vector<__scythe::__bundle> Images;
};

struct KernelImpl : Object {
  KernelImpl(BundleImpl &Bundle, KernelRecord &Record)
      : Bundle(Bundle), Record(Record) {}

  const Ref<BundleImpl> Bundle;
  const Ref<KernelRecord> Record;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H
