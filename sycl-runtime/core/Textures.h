//===- Textures.h - Giving image accessors their textures -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_TEXTURES_H
#define SCYTHE_SYCL_RUNTIME_CORE_TEXTURES_H

#include "Storage.h"

namespace scythe::runtime {

/// The samplers and image accessors of a kernel object, by their offsets.
struct SamplingSites {
  struct Accessor {
    std::size_t At;
    Access *Use;
  };

  std::vector<std::size_t> Samplers;
  std::vector<Accessor> Images;
};

/// For a device that has textures. Gives each image accessor one for each way
/// in which the kernel may sample it, and sets \c Sampled in its access.
void bindTextures(const KernelStep &Step, const SamplingSites &Sites,
                  DeviceImpl &Device);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_TEXTURES_H
