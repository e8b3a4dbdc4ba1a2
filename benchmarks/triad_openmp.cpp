//===- triad_openmp.cpp - Triad as an OpenMP loop -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The bandwidth that the triad of kernels.cpp is held to on a CPU.
//===----------------------------------------------------------------------===//

#include "harness.h"
#include "problems.h"

using namespace bench;

static Result triad() {
  const std::size_t Count = CpuSizes.Stream;
  const Triad P(Count);
  Floats Results(Count);
  const float *A = P.A.data(), *B = P.B.data();
  float *Out = Results.data();
  const double Seconds = medianSeconds(CpuSizes.Repeats, [&] {
#pragma omp parallel for simd
    for (std::size_t I = 0; I < Count; ++I)
      Out[I] = A[I] + Triad::Scale * B[I];
  });
  return {Seconds, P.check(Results)};
}

int main(int Argc, char **Argv) {
  Suite All(Argc, Argv, Unit::Milliseconds);
  All.run("triad", triad);
  return All.exitCode();
}
