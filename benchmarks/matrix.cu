//===- matrix.cu - A GEMM in CUDA's WMMA ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The CUDA twin of matrix.cpp. Usage: matrix [NAME...]
//===----------------------------------------------------------------------===//

#include <cuda_bf16.h>
#include <mma.h>

#include "cuda_check.h"
#include "harness.h"
#include "matrix.h"

using namespace bench;
using namespace bench::gemm;
using namespace nvcuda::wmma;

namespace {

template <typename Use>
using Factor = fragment<Use, Tile, Tile, Tile, nv_bfloat16, row_major>;
using Accumulator = fragment<accumulator, Tile, Tile, Tile, float>;

__device__ void copyRun(nv_bfloat16 *To, const nv_bfloat16 *From) {
  *reinterpret_cast<uint4 *>(To) = *reinterpret_cast<const uint4 *>(From);
}

__global__ void multiply(const nv_bfloat16 *A, const nv_bfloat16 *B, float *C,
                         int N) {
  __shared__ __align__(32) nv_bfloat16 Left[Block * LeftStride],
      Right[Slice * RightStride];
  const int Self = threadIdx.x, Warp = Self / 32;
  const int Top = blockIdx.y * Block, Start = blockIdx.x * Block;
  const int Row = Warp / 4 * TileRows * Tile,
            Column = Warp % 4 * TileColumns * Tile;

  Accumulator Sums[TileRows][TileColumns];
  for (int Y = 0; Y < TileRows; ++Y)
    for (int X = 0; X < TileColumns; ++X)
      fill_fragment(Sums[Y][X], 0.f);
  for (int K = 0; K < N; K += Slice) {
    for (int Step = 0; Step < Block * Slice; Step += GroupItems * Run) {
      const unsigned I = Step + Self * Run;
      copyRun(&Left[I / Slice * LeftStride + I % Slice],
              &A[(Top + I / Slice) * N + K + I % Slice]);
      copyRun(&Right[I / Block * RightStride + I % Block],
              &B[(K + I / Block) * N + Start + I % Block]);
    }
    __syncthreads();
    for (int Depth = 0; Depth < Slice; Depth += Tile) {
      Factor<matrix_a> As[TileRows];
      Factor<matrix_b> Bs[TileColumns];
      for (int Y = 0; Y < TileRows; ++Y)
        load_matrix_sync(As[Y], Left + (Row + Y * Tile) * LeftStride + Depth,
                         LeftStride);
      for (int X = 0; X < TileColumns; ++X)
        load_matrix_sync(Bs[X], Right + Depth * RightStride + Column + X * Tile,
                         RightStride);
      for (int Y = 0; Y < TileRows; ++Y)
        for (int X = 0; X < TileColumns; ++X)
          mma_sync(Sums[Y][X], As[Y], Bs[X], Sums[Y][X]);
    }
    __syncthreads();
  }
  for (int Y = 0; Y < TileRows; ++Y)
    for (int X = 0; X < TileColumns; ++X)
      store_matrix_sync(C + (Top + Row + Y * Tile) * N + Start + Column +
                            X * Tile,
                        Sums[Y][X], N, mem_row_major);
}

Result bf16Gemm(int N) {
  const std::vector<nv_bfloat16> Host = factors<nv_bfloat16>(N);
  std::vector<float> Got(size_t(N) * N);
  nv_bfloat16 *In;
  float *Out;
  require(cudaMalloc(&In, Host.size() * sizeof(*In)));
  require(cudaMalloc(&Out, Got.size() * sizeof(*Out)));
  require(cudaMemcpy(In, Host.data(), Host.size() * sizeof(*In),
                     cudaMemcpyDefault));
  const double Seconds = medianSeconds(Repeats, [&] {
    multiply<<<dim3(N / Block, N / Block), GroupItems>>>(In, In + Got.size(),
                                                         Out, N);
    require(cudaDeviceSynchronize());
  });
  require(cudaMemcpy(Got.data(), Out, Got.size() * sizeof(*Out),
                     cudaMemcpyDefault));
  cudaFree(In);
  cudaFree(Out);
  return {Seconds, isProduct(Got, N)};
}

} // namespace

int main(int Argc, char **Argv) {
  printDevice();
  Suite All(Argc, Argv, Unit::Milliseconds);
  All.run("bf16_gemm", [] { return bf16Gemm(SideOnGPU); });
  return All.exitCode();
}
