//===- cuda_check.h - CUDA error checks -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Error checking for the CUDA twins.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_BENCHMARKS_CUDA_CHECK_H
#define SCYTHE_BENCHMARKS_CUDA_CHECK_H

#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>

namespace bench {

inline void require(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "CUDA error: %s\n", cudaGetErrorString(Status));
  std::exit(2);
}

inline void printDevice() {
  cudaDeviceProp Properties;
  require(cudaGetDeviceProperties(&Properties, 0));
  std::fprintf(stderr, "device: %s\n", Properties.name);
}

} // namespace bench

#endif // SCYTHE_BENCHMARKS_CUDA_CHECK_H
