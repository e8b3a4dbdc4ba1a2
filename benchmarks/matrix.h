//===- matrix.h - The problem of the tensor-core GEMM -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Sizes, input and check shared by matrix.cpp and its CUDA twin. A work-group
/// of eight sub-groups computes a block of the product, from slices of the two
/// factors that it stages in local memory.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_BENCHMARKS_MATRIX_H
#define SCYTHE_BENCHMARKS_MATRIX_H

#include <cstddef>
#include <vector>

namespace bench::gemm {

constexpr int Repeats = 9;
constexpr int SideOnGPU = 4096, SideOnCPU = 256;
constexpr int Tile = 16, Block = 128, Slice = 32, GroupItems = 256;
/// The tiles of a sub-group. The sub-groups lie in two rows of four.
constexpr int TileRows = 4, TileColumns = 2;
/// The elements that a work-item copies at once.
constexpr int Run = 8;
/// Padded, so that the rows of a tile lie in different banks.
constexpr int LeftStride = Slice + Run, RightStride = Block + Run;

/// Small whole numbers, so that every sum is exact.
inline float elementAt(std::size_t I) {
  return float(int(unsigned(I) * 2654435761u >> 28) - 8);
}

/// The left factor, and then the right one.
template <typename T> std::vector<T> factors(std::size_t N) {
  std::vector<T> Values(2 * N * N);
  for (std::size_t I = 0; I < Values.size(); ++I)
    Values[I] = T(elementAt(I));
  return Values;
}

/// Compares a thousand or so elements, spread over the result.
inline bool isProduct(const std::vector<float> &Got, std::size_t N) {
  for (std::size_t I = 0; I < Got.size(); I += Got.size() / 1021 | 1) {
    float Want = 0;
    for (std::size_t K = 0; K < N; ++K)
      Want += elementAt(I / N * N + K) * elementAt((N + K) * N + I % N);
    if (Got[I] != Want)
      return false;
  }
  return true;
}

} // namespace bench::gemm

#endif // SCYTHE_BENCHMARKS_MATRIX_H
