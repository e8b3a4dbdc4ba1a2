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
struct NativeProgram : Object {
  NativeProgram(Interop &Driver, NativeHandle Handle)
      : Driver(Driver), Handle(Handle) {
    Driver.retain(NativeKind::__bundle, Handle);
  }
  ~NativeProgram() override { Driver.releaseProgram(Handle); }

  Interop &Driver;
  const NativeHandle Handle;
};

struct BundledKernel {
  Ref<KernelIdImpl> Id;
  /// Never null. The kernels of a joined bundle may differ in them.
  std::shared_ptr<const Constants> Values;
};

/// Each kernel and each native program is a device image of its own.
class BundleImpl : public Object {
public:
  explicit BundleImpl(ContextImpl &Context)
      : Object(Kind::Bundle), Context(Context) {}

  const std::vector<BundledKernel> &kernels() const { return Kernels; }
  /// Null if the bundle lacks it.
  const BundledKernel *find(const KernelIdImpl &Wanted) const {
    const auto Found = Indices.find(Wanted.identity());
    return Found == Indices.end() ? nullptr : &Kernels[Found->second];
  }
  /// Does nothing if the bundle has that kernel.
  void add(const BundledKernel &Kernel) {
    if (Indices.try_emplace(Kernel.Id->identity(), Kernels.size()).second)
      Kernels.push_back(Kernel);
  }
  void setConstant(Word Key, const void *Value, std::size_t Size) {
    Values.set(Key, Value, Size);
    std::map<std::shared_ptr<const Constants>, std::shared_ptr<Constants>> New;
    for (BundledKernel &Kernel : Kernels) {
      std::shared_ptr<Constants> &Changed = New[Kernel.Values];
      if (!Changed) {
        Changed = std::make_shared<Constants>(*Kernel.Values);
        Changed->set(Key, Value, Size);
      }
      Kernel.Values = Changed;
    }
  }
  bool holds(const DeviceImpl &Device) const {
    return std::count(Devices.begin(), Devices.end(), &Device) != 0;
  }

  const Ref<ContextImpl> Context;
  std::vector<DeviceImpl *> Devices;
  std::vector<Ref<NativeProgram>> NativePrograms;
  /// What get_specialization_constant gives.
  Constants Values;

private:
  std::vector<BundledKernel> Kernels;
  std::map<KernelIdImpl::Identity, std::size_t> Indices;
};

struct KernelImpl : Object {
  explicit KernelImpl(BundleImpl &Bundle)
      : Object(Kind::Kernel), Bundle(Bundle) {}

  const Ref<BundleImpl> Bundle;
  /// One of these is null.
  Ref<KernelIdImpl> Id;
  std::unique_ptr<NativeKernel> Native;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BUNDLE_H
