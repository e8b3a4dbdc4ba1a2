//===- OpenCLDevice.h - Platforms and devices -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLDEVICE_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLDEVICE_H

#include "MemoryModel.h"
#include "OpenCLInterop.h"
#include <map>
#include <mutex>

namespace scythe::runtime::opencl {

/// Devices of one platform that share a context.
class Platform {
public:
  /// \p Context is the program's, or null.
  Platform(const Driver &Loader, PlatformHandle Handle,
           ContextHandle Context = nullptr)
      : Calls(Loader), Handle(Handle), Context(Context) {
    Calls.bindTo(Handle);
  }

  /// Created on the first call.
  ContextHandle context();

  Driver Calls;
  const PlatformHandle Handle;
  std::vector<DeviceHandle> Devices;

private:
  std::once_flag Created;
  ContextHandle Context;
};

class OpenCLDevice : public Device {
public:
  OpenCLDevice(std::shared_ptr<Platform> Owner, DeviceHandle Handle);

  /// Why Scythe cannot use the device; empty if it can.
  std::string obstacle() const;

  void *allocate(MemoryKind Kind, std::size_t Bytes,
                 std::size_t Alignment) override;
  void deallocate(MemoryKind Kind, void *Block) noexcept override;
  std::unique_ptr<Stream> createStream(bool Profiled) override;
  ImageFit fit(const Image &Code) const override;
  std::unique_ptr<Program> load(const Image &Code,
                                const void *const *) override;

  Interop *interop() override { return &NativeObjects; }

  ContextHandle context() const { return Owner->context(); }
  PlatformHandle platform() const { return Owner->Handle; }
  /// Only a device with an obstacle has none.
  MemoryModel &memory() const { return *Memory; }
  bool isMesa() const { return Info.PlatformName == "rusticl"; }
  bool hasExtension(const std::string &Name) const;
  template <class T> T value(Query What) const {
    return queryValue<T>(Calls.GetDeviceInfo, Handle, What);
  }

  const Driver &Calls;
  const DeviceHandle Handle;

private:
  std::string text(Query What) const {
    return queryText(Calls.GetDeviceInfo, Handle, What);
  }
  void describeIdentity();
  void describeLimits();
  void describeArithmetic();
  void *allocateAligned(MemoryKind Kind, std::size_t Bytes);

  std::shared_ptr<Platform> Owner;
  OpenCLInterop NativeObjects{*this};
  std::string Extensions;
  std::unique_ptr<MemoryModel> Memory;
  /// As Image::codeVersion counts; zero if the driver takes no SPIR-V.
  unsigned NewestSPIRV = 0;

  std::mutex PaddingLock;
  /// What the driver returned, by the address that was aligned beyond that.
  std::map<void *, void *> PaddedBlocks;
};

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLDEVICE_H
