//===- launch.cu - Launch cost in CUDA ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The CUDA twin of some figures of launch.cpp. Build: nvcc -O3
/// -arch=sm_90 launch.cu. Usage: launch [NAME...]
//===----------------------------------------------------------------------===//

#include "cuda_check.h"
#include "harness.h"

using namespace bench;

namespace {

constexpr int Kernels = 10000, GraphKernels = 100;
constexpr int Repeats = 9;
constexpr int Batches = WarmUps + Repeats;

__global__ void nothing() {}
__global__ void increment(int *Count) { ++*Count; }

/// Empty kernels leave no trace, so the last of each batch counts the batch.
template <bool WaitForEach> Result emptyKernels() {
  cudaStream_t Stream;
  require(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  int *Count = nullptr;
  require(cudaMalloc(&Count, sizeof(int)));
  require(cudaMemsetAsync(Count, 0, sizeof(int), Stream));

  const double Seconds = medianSeconds(Repeats, [&] {
    for (int I = 1; I < Kernels; ++I) {
      nothing<<<1, 1, 0, Stream>>>();
      if constexpr (WaitForEach)
        require(cudaStreamSynchronize(Stream));
    }
    increment<<<1, 1, 0, Stream>>>(Count);
    require(cudaGetLastError());
    require(cudaStreamSynchronize(Stream));
  });

  int Done = 0;
  require(cudaMemcpy(&Done, Count, sizeof(int), cudaMemcpyDeviceToHost));
  require(cudaFree(Count));
  require(cudaStreamDestroy(Stream));
  return {Seconds / Kernels, Done == Batches};
}

Result graphReplay() {
  cudaStream_t Stream;
  require(cudaStreamCreateWithFlags(&Stream, cudaStreamNonBlocking));
  int *Count = nullptr;
  require(cudaMalloc(&Count, sizeof(int)));
  require(cudaMemsetAsync(Count, 0, sizeof(int), Stream));
  require(cudaStreamBeginCapture(Stream, cudaStreamCaptureModeGlobal));
  for (int I = 0; I < GraphKernels; ++I)
    increment<<<1, 1, 0, Stream>>>(Count);
  cudaGraph_t Graph;
  require(cudaStreamEndCapture(Stream, &Graph));
  cudaGraphExec_t Executable;
  require(cudaGraphInstantiate(&Executable, Graph));

  const double Seconds = medianSeconds(Repeats, [&] {
    for (int I = 0; I < Kernels / GraphKernels; ++I)
      require(cudaGraphLaunch(Executable, Stream));
    require(cudaStreamSynchronize(Stream));
  });

  int Done = 0;
  require(cudaMemcpy(&Done, Count, sizeof(int), cudaMemcpyDeviceToHost));
  require(cudaGraphExecDestroy(Executable));
  require(cudaGraphDestroy(Graph));
  require(cudaFree(Count));
  require(cudaStreamDestroy(Stream));
  return {Seconds / Kernels, Done == Batches * Kernels};
}

} // namespace

int main(int Argc, char **Argv) {
  printDevice();
  Suite All(Argc, Argv, Unit::Microseconds);
  All.run("empty_in_order", emptyKernels<false>);
  All.run("round_trip", emptyKernels<true>);
  All.run("graph_replay", graphReplay);
  return All.exitCode();
}
