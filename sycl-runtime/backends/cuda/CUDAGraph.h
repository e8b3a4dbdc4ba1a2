//===- CUDAGraph.h - CUDA graphs --------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// They are captured from a stream, so each step is given to the driver by the
/// same code as outside a graph.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CUDA_CUDAGRAPH_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CUDA_CUDAGRAPH_H

#include "DriverLibrary.h"
#include "backends/gpu/GPUDevice.h"

namespace scythe::runtime::cuda {

using gpu::Result;
using gpu::StreamHandle;
using GraphHandle = struct OpaqueGraph *;
using NodeHandle = struct OpaqueNode *;
using ExecutableHandle = struct OpaqueExecutable *;

struct GraphFunctions {
  void load(const DriverLibrary &Library);

  Result (*beginCapture)(StreamHandle, int) = nullptr;
  Result (*endCapture)(StreamHandle, GraphHandle *) = nullptr;
  Result (*getCaptureState)(StreamHandle, int *, std::uint64_t *, GraphHandle *,
                            const NodeHandle **, std::size_t *) = nullptr;
  Result (*setDependencies)(StreamHandle, const NodeHandle *, std::size_t,
                            unsigned) = nullptr;
  Result (*instantiate)(ExecutableHandle *, GraphHandle,
                        std::uint64_t) = nullptr;
  Result (*update)(ExecutableHandle, GraphHandle, NodeHandle *,
                   int *) = nullptr;
  Result (*launch)(ExecutableHandle, StreamHandle) = nullptr;
  Result (*destroyGraph)(GraphHandle) = nullptr;
  Result (*destroyExecutable)(ExecutableHandle) = nullptr;
};

/// Null for a driver before CUDA 11.4.
std::unique_ptr<GraphRecorder> createGraphRecorder(gpu::GPUDevice &Owner,
                                                   const GraphFunctions &Calls);

} // namespace scythe::runtime::cuda

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CUDA_CUDAGRAPH_H
