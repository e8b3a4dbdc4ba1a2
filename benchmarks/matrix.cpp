//===- matrix.cpp - A GEMM on tensor cores --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// joint_matrix should cost no more than CUDA's WMMA. Usage: matrix [NAME...]
//===----------------------------------------------------------------------===//

#include <sycl/sycl.hpp>

#include "harness.h"
#include "matrix.h"

using namespace bench;
using namespace bench::gemm;
using namespace sycl::ext::oneapi::experimental::matrix;
using sycl::ext::oneapi::bfloat16;

namespace {

template <use Use>
using Factor =
    joint_matrix<sycl::sub_group, bfloat16, Use, Tile, Tile, layout::row_major>;
using Accumulator =
    joint_matrix<sycl::sub_group, float, use::accumulator, Tile, Tile>;
using Staged = sycl::local_accessor<bfloat16>;

void copyRun(bfloat16 *To, const bfloat16 *From) {
  *reinterpret_cast<sycl::uint4 *>(To) =
      *reinterpret_cast<const sycl::uint4 *>(From);
}

void multiply(sycl::nd_item<2> Item, const bfloat16 *A, const bfloat16 *B,
              float *C, int N, Staged Left, Staged Right) {
  const sycl::sub_group Group = Item.get_sub_group();
  const int Self = int(Item.get_local_id(1)), Warp = Self / 32;
  const int Top = int(Item.get_group(0)) * Block,
            Start = int(Item.get_group(1)) * Block;
  const int Row = Warp / 4 * TileRows * Tile,
            Column = Warp % 4 * TileColumns * Tile;
  const auto LeftAt = Left.get_multi_ptr<sycl::access::decorated::no>();
  const auto RightAt = Right.get_multi_ptr<sycl::access::decorated::no>();

  Accumulator Sums[TileRows][TileColumns];
  for (int Y = 0; Y < TileRows; ++Y)
    for (int X = 0; X < TileColumns; ++X)
      joint_matrix_fill(Group, Sums[Y][X], 0.f);
  for (int K = 0; K < N; K += Slice) {
    for (int Step = 0; Step < Block * Slice; Step += GroupItems * Run) {
      const unsigned I = Step + Self * Run;
      copyRun(&Left[I / Slice * LeftStride + I % Slice],
              &A[(Top + I / Slice) * N + K + I % Slice]);
      copyRun(&Right[I / Block * RightStride + I % Block],
              &B[(K + I / Block) * N + Start + I % Block]);
    }
    sycl::group_barrier(Item.get_group());
    for (int Depth = 0; Depth < Slice; Depth += Tile) {
      Factor<use::a> As[TileRows];
      Factor<use::b> Bs[TileColumns];
      for (int Y = 0; Y < TileRows; ++Y)
        joint_matrix_load(Group, As[Y],
                          LeftAt + (Row + Y * Tile) * LeftStride + Depth,
                          LeftStride);
      for (int X = 0; X < TileColumns; ++X)
        joint_matrix_load(Group, Bs[X],
                          RightAt + Depth * RightStride + Column + X * Tile,
                          RightStride);
      for (int Y = 0; Y < TileRows; ++Y)
        for (int X = 0; X < TileColumns; ++X)
          joint_matrix_mad(Group, Sums[Y][X], As[Y], Bs[X], Sums[Y][X]);
    }
    sycl::group_barrier(Item.get_group());
  }
  const auto Out =
      sycl::address_space_cast<sycl::access::address_space::global_space,
                               sycl::access::decorated::no>(C);
  for (int Y = 0; Y < TileRows; ++Y)
    for (int X = 0; X < TileColumns; ++X)
      joint_matrix_store(Group, Sums[Y][X],
                         Out + (Top + Row + Y * Tile) * N + Start + Column +
                             X * Tile,
                         N, layout::row_major);
}

Result bf16Gemm(sycl::queue &Q, int N) {
  const std::vector<bfloat16> Host = factors<bfloat16>(N);
  std::vector<float> Got(std::size_t(N) * N);
  bfloat16 *In = sycl::malloc_device<bfloat16>(Host.size(), Q);
  float *Out = sycl::malloc_device<float>(Got.size(), Q);
  Q.copy(Host.data(), In, Host.size()).wait();
  const std::size_t Blocks = N / Block;
  const double Seconds = medianSeconds(Repeats, [&] {
    Q.submit([&](sycl::handler &H) {
       Staged Left(Block * LeftStride, H), Right(Slice * RightStride, H);
       H.parallel_for(
           sycl::nd_range<2>({Blocks, Blocks * GroupItems}, {1, GroupItems}),
           [=, B = In + Got.size()](sycl::nd_item<2> Item)
               [[sycl::reqd_sub_group_size(32)]] {
                 multiply(Item, In, B, Out, N, Left, Right);
               });
     }).wait();
  });
  Q.copy(Out, Got.data(), Got.size()).wait();
  sycl::free(In, Q);
  sycl::free(Out, Q);
  return {Seconds, isProduct(Got, N)};
}

} // namespace

int main(int Argc, char **Argv) {
  sycl::queue Q(sycl::property::queue::in_order{});
  const int Side = Q.get_device().is_gpu() ? SideOnGPU : SideOnCPU;
  Suite All(Argc, Argv, Unit::Milliseconds);
  All.run("bf16_gemm", [&] { return bf16Gemm(Q, Side); });
  return All.exitCode();
}
