//===- halo-exchange.cpp - Heat diffusion over MPI ranks ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each rank keeps a stretch of a ring on its device, and swaps the cells at
/// its ends with its neighbours after every step. Build it with OMPI_CXX set to
/// Scythe's clang++: mpicxx -fsycl halo-exchange.cpp
//===----------------------------------------------------------------------===//

#include <sycl/sycl.hpp>

#include <cmath>
#include <cstdio>
#include <mpi.h>
#include <vector>

constexpr int CellsPerRank = 64, Steps = 50;

static float startingHeat(int Cell) { return Cell % 17 == 0 ? 100.0f : 0.0f; }

static float diffuse(float Left, float Own, float Right) {
  return Own + 0.25f * (Left - 2 * Own + Right);
}

/// The whole ring, worked out by one process.
static std::vector<float> solveAlone(int Cells) {
  std::vector<float> Heat(Cells), Next(Cells);
  for (int I = 0; I < Cells; ++I)
    Heat[I] = startingHeat(I);
  for (int Step = 0; Step < Steps; ++Step, Heat.swap(Next))
    for (int I = 0; I < Cells; ++I)
      Next[I] = diffuse(Heat[(I + Cells - 1) % Cells], Heat[I],
                        Heat[(I + 1) % Cells]);
  return Heat;
}

/// Sends one cell to rank \p To, and fills a halo cell from rank \p From.
static void shift(sycl::queue &Queue, const float *Edge, int To, float *Halo,
                  int From) {
  float Sent, Received;
  Queue.copy(Edge, &Sent, 1).wait();
  MPI_Sendrecv(&Sent, 1, MPI_FLOAT, To, 0, &Received, 1, MPI_FLOAT, From, 0,
               MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  Queue.copy(&Received, Halo, 1).wait();
}

int main(int Count, char **Arguments) {
  MPI_Init(&Count, &Arguments);
  int Rank, Ranks;
  MPI_Comm_rank(MPI_COMM_WORLD, &Rank);
  MPI_Comm_size(MPI_COMM_WORLD, &Ranks);
  const int Left = (Rank + Ranks - 1) % Ranks, Right = (Rank + 1) % Ranks;

  // Cells 1 to CellsPerRank are this rank's, and the two around them its halo.
  sycl::queue Queue{sycl::property::queue::in_order()};
  float *Heat = sycl::malloc_device<float>(CellsPerRank + 2, Queue);
  float *Next = sycl::malloc_device<float>(CellsPerRank + 2, Queue);
  Queue.parallel_for(CellsPerRank, [=](sycl::id<1> I) {
    Heat[I + 1] = startingHeat(Rank * CellsPerRank + int(I));
  });
  for (int Step = 0; Step < Steps; ++Step, std::swap(Heat, Next)) {
    shift(Queue, Heat + 1, Left, Heat + CellsPerRank + 1, Right);
    shift(Queue, Heat + CellsPerRank, Right, Heat, Left);
    Queue.parallel_for(CellsPerRank, [=](sycl::id<1> I) {
      Next[I + 1] = diffuse(Heat[I], Heat[I + 1], Heat[I + 2]);
    });
  }

  std::vector<float> Own(CellsPerRank),
      Expected = solveAlone(Ranks * CellsPerRank);
  Queue.copy(Heat + 1, Own.data(), CellsPerRank).wait();
  int Wrong = 0, AllWrong = 0;
  for (int I = 0; I < CellsPerRank; ++I)
    Wrong += !(std::abs(Own[I] - Expected[Rank * CellsPerRank + I]) < 1e-3f);
  MPI_Allreduce(&Wrong, &AllWrong, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
  if (Rank == 0)
    std::printf("%d ranks, %d wrong cells\n", Ranks, AllWrong);
  sycl::free(Heat, Queue);
  sycl::free(Next, Queue);
  MPI_Finalize();
  return AllWrong != 0;
}
