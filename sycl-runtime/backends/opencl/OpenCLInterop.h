//===- OpenCLInterop.h - Native OpenCL objects ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Our memory is USM, so a cl_mem meets it through host memory.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLINTEROP_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLINTEROP_H

#include "Interop.h"

namespace scythe::runtime::opencl {

class OpenCLDevice;

class OpenCLInterop final : public Interop {
public:
  explicit OpenCLInterop(OpenCLDevice &Owner) : Owner(Owner) {}

  NativeHandle handleOf(NativeKind Kind) override;
  NativeHandle handleBehind(NativeKind Kind, const Kernel &Code) override;
  bool serves(NativeKind Kind, NativeHandle Object) override;
  std::unique_ptr<Stream> adoptStream(NativeHandle Queue) override;
  std::unique_ptr<Marker> adoptMarker(NativeHandle Event) override;
  std::unique_ptr<Device> inContext(NativeHandle Context) override;
  void retain(NativeKind Kind, NativeHandle Object) override;
  void releaseProgram(NativeHandle Program) noexcept override;
  bool hasBufferObjects() const override { return true; }
  std::unique_ptr<MappedBuffer>
  wrapMemory(void *Data, std::size_t Size,
             const __scythe_texels *Image) override;
  std::unique_ptr<MappedBuffer> mapBuffer(NativeHandle Given,
                                          __scythe_texels *Image) override;
  std::unique_ptr<NativeKernel> adoptKernel(NativeHandle Code) override;
  void buildProgram(NativeHandle Program) override;
  bool hasExtension(NativeKind Of, const std::string &Name) override;

private:
  OpenCLDevice &Owner;
};

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLINTEROP_H
