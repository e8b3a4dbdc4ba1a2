//===- CUDATexture.h - Images in CUDA arrays --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CUDA_CUDATEXTURE_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CUDA_CUDATEXTURE_H

#include "DriverLibrary.h"
#include "backends/gpu/GPUDevice.h"

namespace scythe::runtime::cuda {

using ArrayHandle = struct OpaqueArray *;
struct ArrayDescriptor;
struct Copy3D;
struct ResourceDescriptor;
struct TextureDescriptor;

struct TextureFunctions {
  void load(const DriverLibrary &Library);

  gpu::Result (*createArray)(ArrayHandle *, const ArrayDescriptor *) = nullptr;
  gpu::Result (*destroyArray)(ArrayHandle) = nullptr;
  gpu::Result (*copy)(const Copy3D *, gpu::StreamHandle) = nullptr;
  gpu::Result (*createObject)(NativeHandle *, const ResourceDescriptor *,
                              const TextureDescriptor *,
                              const void *) = nullptr;
  gpu::Result (*destroyObject)(NativeHandle) = nullptr;
};

/// Null if the hardware lacks the format, or the image is too large.
std::unique_ptr<Texture> createTexture(gpu::GPUDevice &Owner,
                                       const TextureFunctions &Calls,
                                       const __scythe_texels &Layout);

} // namespace scythe::runtime::cuda

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CUDA_CUDATEXTURE_H
