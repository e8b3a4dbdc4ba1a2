//===- OpenCLProgram.h - SPIR-V, built by a driver --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLPROGRAM_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLPROGRAM_H

#include "OpenCLDevice.h"
#include "scythe/group_sizes.h"

namespace scythe::runtime::opencl {

class OpenCLKernel;

/// Builds each module of an image when the first of its kernels is needed.
class OpenCLProgram : public Program {
public:
  OpenCLProgram(OpenCLDevice &Owner, const Image &Code)
      : Owner(Owner), Code(Code) {}
  ~OpenCLProgram() override;

  std::unique_ptr<Kernel> createKernel(const KernelEntry &Entry,
                                       const image::Kernel &Compiled) override;
  std::unique_ptr<OpenCLKernel> createForm(const KernelEntry &Entry,
                                           const image::Kernel &Compiled,
                                           image::IdKind Ids);

private:
  ProgramHandle build(const image::Kernel &Compiled, image::IdKind Ids) const;

  OpenCLDevice &Owner;
  const Image &Code;
  std::mutex Lock;
  /// By their offset in the image.
  std::map<std::pair<std::uint32_t, image::IdKind>, ProgramHandle> Modules;
};

class OpenCLKernel : public Kernel {
public:
  OpenCLKernel(OpenCLDevice &Owner, ProgramHandle Module, const char *Symbol);
  ~OpenCLKernel() override { Calls.ReleaseKernel(Handle); }

  /// This kernel, or its form with wide ids if \p Work needs those.
  OpenCLKernel &formFor(const Launch &Work);

  /// What builds that form; null if this one serves every launch.
  OpenCLProgram *WideSource = nullptr;
  KernelHandle Handle = nullptr;
  /// Held from setting the first argument until the launch is enqueued.
  std::mutex Lock;
  /// For MemoryModel::allowIndirectAccess.
  std::uint64_t Told = 0;
  /// A group with fewer work-items leaves lanes idle. Zero if unknown.
  std::uint64_t Lanes = 0;

private:
  std::unique_ptr<OpenCLKernel> Wide;
  const Driver &Calls;
};

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLPROGRAM_H
