//===- Bundle.h - What bundles and kernels stand for ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H
#define SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H

#include "Constants.h"
#include "Interop.h"
#include "Registry.h"

namespace scythe::runtime {

/// A reference to a program that was made with the driver.
struct NativeProgram {
  NativeProgram(Interop &Driver, NativeHandle Handle)
      : Driver(Driver), Handle(Handle) {
    Driver.retain(NativeKind::__bundle, Handle);
  }
  NativeProgram(const NativeProgram &) = delete;
  NativeProgram &operator=(const NativeProgram &) = delete;
  ~NativeProgram() { Driver.releaseProgram(Handle); }

  Interop &Driver;
  const NativeHandle Handle;
};

struct BundleImpl : Object {
  explicit BundleImpl(ContextImpl &Context)
      : Object(Kind::Bundle), Context(Context) {}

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
  std::vector<std::shared_ptr<const NativeProgram>> NativePrograms;
  Constants Values;

  /// Made on demand, so that all copies of a bundle have the same ones.
  std::once_flag HasImages;
  std::vector<Ref<BundleImpl>> Images;
};

struct KernelImpl : Object {
  explicit KernelImpl(BundleImpl &Bundle)
      : Object(Kind::Kernel), Bundle(Bundle) {}

  const Ref<BundleImpl> Bundle;
  /// One of these is null.
  Ref<KernelRecord> Record;
  std::unique_ptr<NativeKernel> Native;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H
