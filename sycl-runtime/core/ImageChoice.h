//===- ImageChoice.h - Matches kernels to devices ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_IMAGECHOICE_H
#define SCYTHE_SYCL_RUNTIME_CORE_IMAGECHOICE_H

#include "Registry.h"

namespace scythe::runtime {

struct ImageChoice {
  const Image *Source = nullptr;
  const image::Kernel *Compiled = nullptr;
  /// Why the device cannot run the kernel, and what to do. Empty if it can.
  std::string Obstacle;
};

/// Starts no driver work.
ImageChoice chooseImage(const KernelIdImpl &Id, const DeviceImpl &Device);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_IMAGECHOICE_H
