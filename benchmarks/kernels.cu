//===- kernels.cu - Kernel speed in CUDA ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The CUDA twin of kernels.cpp: same algorithms, GPU sizes, names and timing.
/// Build: nvcc -O3 -arch=sm_90 kernels.cu. Usage: kernels [NAME...]
//===----------------------------------------------------------------------===//

#include "cuda_check.h"
#include "harness.h"
#include "problems.h"

#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <thrust/iterator/counting_iterator.h>

#include <deque>

using namespace bench;
using std::size_t;

namespace {

constexpr Sizes S = GpuSizes;

/// Owns a device allocation.
template <typename T> class DeviceArray {
public:
  /// Starts as junk, so that an element the kernel skips fails the check.
  explicit DeviceArray(size_t N) : Count(N) {
    require(cudaMalloc(&Data, Count * sizeof(T)));
    require(cudaMemset(Data, 0x7f, Count * sizeof(T)));
  }
  explicit DeviceArray(const std::vector<T> &Host) : DeviceArray(Host.size()) {
    require(cudaMemcpy(Data, Host.data(), Count * sizeof(T),
                       cudaMemcpyHostToDevice));
  }
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { cudaFree(Data); }

  T *get() const { return Data; }
  std::vector<T> toHost() const {
    std::vector<T> Host(Count);
    require(cudaMemcpy(Host.data(), Data, Count * sizeof(T),
                       cudaMemcpyDeviceToHost));
    return Host;
  }

private:
  size_t Count;
  T *Data = nullptr;
};

template <typename Fn> double timeLaunch(Fn Launch) {
  return medianSeconds(S.Repeats, [&] {
    Launch();
    require(cudaGetLastError());
    require(cudaStreamSynchronize(nullptr));
  });
}

// Every size in problems.h is a whole number of blocks and fits an int, so the
// kernels need neither bounds checks nor 64-bit indices.
const dim3 ImageBlock(32, 8);
unsigned blocksFor(size_t N) { return static_cast<unsigned>(N / GroupSize); }
dim3 gridFor(size_t Side, dim3 Block) {
  return dim3(Side / Block.x, Side / Block.y);
}
__device__ int globalX() { return blockIdx.x * blockDim.x + threadIdx.x; }
__device__ int globalY() { return blockIdx.y * blockDim.y + threadIdx.y; }

__global__ void triadKernel(const float *__restrict__ A,
                            const float *__restrict__ B,
                            float *__restrict__ Out) {
  const int I = globalX();
  Out[I] = A[I] + Triad::Scale * B[I];
}

Result triad() {
  const Triad P(S.Stream);
  DeviceArray<float> A(P.A), B(P.B), Out(S.Stream);
  const double Seconds = timeLaunch([&] {
    triadKernel<<<blocksFor(S.Stream), GroupSize>>>(A.get(), B.get(),
                                                    Out.get());
  });
  return {Seconds, P.check(Out.toHost())};
}

struct ProductAt {
  const float *A, *B;
  __host__ __device__ float operator()(int I) const { return A[I] * B[I]; }
};

Result dot() {
  const Dot P(S.Stream);
  DeviceArray<float> A(P.A), B(P.B), Out(1);
  size_t ScratchBytes = 0;
  const auto Reduce = [&](void *Scratch) {
    require(cub::DeviceReduce::TransformReduce(
        Scratch, ScratchBytes, thrust::counting_iterator<int>(0), Out.get(),
        static_cast<int>(S.Stream), cuda::std::plus<float>(),
        ProductAt{A.get(), B.get()}, 0.0f));
  };
  Reduce(nullptr); // Only sets ScratchBytes.
  DeviceArray<char> Scratch(ScratchBytes);
  const double Seconds = timeLaunch([&] { Reduce(Scratch.get()); });
  return {Seconds, P.check(Out.toHost())};
}

__global__ void stencilKernel(const float *__restrict__ In,
                              float *__restrict__ Out, int Side) {
  const int Pitch = Side + 2;
  const int C = (globalY() + 1) * Pitch + globalX() + 1;
  Out[globalY() * Side + globalX()] =
      0.5f * In[C] +
      0.125f * (In[C - Pitch] + In[C + Pitch] + In[C - 1] + In[C + 1]);
}

Result stencil() {
  const Stencil P(S.StencilSide);
  DeviceArray<float> In(P.In), Out(P.Side * P.Side);
  const double Seconds = timeLaunch([&] {
    stencilKernel<<<gridFor(P.Side, ImageBlock), ImageBlock>>>(
        In.get(), Out.get(), P.Side);
  });
  return {Seconds, P.check(Out.toHost())};
}

struct Filter {
  float Taps[Sobel::Width * Sobel::Width];
};

__global__ void sobelKernel(const float *__restrict__ In,
                            float *__restrict__ Out, int Side, int Pitch,
                            const Filter F) {
  constexpr int Width = Sobel::Width;
  const int Row = globalY(), Col = globalX();
  float Gx = 0, Gy = 0;
#pragma unroll
  for (int R = 0; R < Width; ++R)
#pragma unroll
    for (int C = 0; C < Width; ++C) {
      const float Pixel = In[(Row + R) * Pitch + Col + C];
      Gx += Pixel * F.Taps[R * Width + C];
      Gy += Pixel * F.Taps[C * Width + R];
    }
  Out[Row * Side + Col] = sqrtf(Gx * Gx + Gy * Gy);
}

Result sobel7() {
  const Sobel P(S.SobelSide);
  DeviceArray<float> In(P.In), Out(P.Side * P.Side);
  Filter F;
  std::copy_n(P.Taps, Sobel::Width * Sobel::Width, F.Taps);
  const double Seconds = timeLaunch([&] {
    sobelKernel<<<gridFor(P.Side, ImageBlock), ImageBlock>>>(
        In.get(), Out.get(), P.Side, P.Pitch, F);
  });
  return {Seconds, P.check(Out.toHost())};
}

__global__ void sgemmKernel(const float *__restrict__ A,
                            const float *__restrict__ B,
                            float *__restrict__ Out, int N) {
  constexpr int Tile = Sgemm::Tile;
  __shared__ float TileA[Tile][Tile], TileB[Tile][Tile];
  const int Row = globalY(), Col = globalX();
  const int Y = threadIdx.y, X = threadIdx.x;
  float Sum = 0;
  for (int Base = 0; Base < N; Base += Tile) {
    TileA[Y][X] = A[Row * N + Base + X];
    TileB[Y][X] = B[(Base + Y) * N + Col];
    __syncthreads();
    for (int K = 0; K < Tile; ++K)
      Sum += TileA[Y][K] * TileB[K][X];
    __syncthreads();
  }
  Out[Row * N + Col] = Sum;
}

Result sgemm() {
  const Sgemm P(S.MatrixSide);
  DeviceArray<float> A(P.A), B(P.B), Out(P.Side * P.Side);
  const dim3 Block(Sgemm::Tile, Sgemm::Tile);
  const double Seconds = timeLaunch([&] {
    sgemmKernel<<<gridFor(P.Side, Block), Block>>>(A.get(), B.get(), Out.get(),
                                                   P.Side);
  });
  return {Seconds, P.check(Out.toHost())};
}

__global__ void nbodyKernel(const Body *__restrict__ Bodies,
                            float *__restrict__ Out, int N) {
  const int I = globalX();
  const Body Self = Bodies[I];
  float Ax = 0, Ay = 0, Az = 0;
  for (int J = 0; J < N; ++J) {
    const Body Other = Bodies[J];
    const float Dx = Other.X - Self.X, Dy = Other.Y - Self.Y,
                Dz = Other.Z - Self.Z;
    const float Inverse =
        rsqrtf(Dx * Dx + Dy * Dy + Dz * Dz + NBody::Softening);
    const float Pull = Other.Mass * Inverse * Inverse * Inverse;
    Ax += Dx * Pull;
    Ay += Dy * Pull;
    Az += Dz * Pull;
  }
  Out[3 * I] = Ax;
  Out[3 * I + 1] = Ay;
  Out[3 * I + 2] = Az;
}

Result nbody() {
  const NBody P(S.Bodies);
  DeviceArray<Body> Bodies(P.Bodies);
  DeviceArray<float> Out(3 * S.Bodies);
  const double Seconds = timeLaunch([&] {
    nbodyKernel<<<blocksFor(S.Bodies), GroupSize>>>(Bodies.get(), Out.get(),
                                                    S.Bodies);
  });
  return {Seconds, P.check(Out.toHost())};
}

/// The classic fifth-degree approximation of the normal distribution.
__device__ float normalCdf(float X) {
  const float T = 1 / (1 + 0.2316419f * fabsf(X));
  const float Series =
      T * (0.31938153f +
           T * (-0.35656378f +
                T * (1.78147794f + T * (-1.82125598f + T * 1.33027443f))));
  const float Tail = 0.39894228f * expf(-0.5f * X * X) * Series;
  return X > 0 ? 1 - Tail : Tail;
}

__global__ void blackScholesKernel(const float *__restrict__ Spots,
                                   const float *__restrict__ Strikes,
                                   const float *__restrict__ Years,
                                   float *__restrict__ Call,
                                   float *__restrict__ Put) {
  const int I = globalX();
  const float Spot = Spots[I], Strike = Strikes[I], T = Years[I];
  const float Growth = BlackScholes::Rate * T;
  const float Spread = BlackScholes::Volatility * sqrtf(T);
  const float D1 = (logf(Spot / Strike) + Growth) / Spread + 0.5f * Spread;
  const float Discounted = Strike * expf(-Growth);
  const float Price =
      Spot * normalCdf(D1) - Discounted * normalCdf(D1 - Spread);
  Call[I] = Price;
  Put[I] = Price - Spot + Discounted;
}

Result blackScholes() {
  const BlackScholes P(S.Options);
  DeviceArray<float> Spot(P.Spot), Strike(P.Strike), Years(P.Years),
      Call(S.Options), Put(S.Options);
  const double Seconds = timeLaunch([&] {
    blackScholesKernel<<<blocksFor(S.Options), GroupSize>>>(
        Spot.get(), Strike.get(), Years.get(), Call.get(), Put.get());
  });
  return {Seconds, P.check(Call.toHost(), Put.toHost())};
}

__global__ void histogramKernel(const std::uint8_t *__restrict__ Bytes,
                                int *__restrict__ Out) {
  constexpr int PerItem = Histogram::BytesPerItem;
  __shared__ int Counts[Histogram::Bins];
  const int Lane = threadIdx.x;
  const int First = blockIdx.x * GroupSize * PerItem + Lane;
  Counts[Lane] = 0;
  __syncthreads();
  for (int K = 0; K < PerItem; ++K)
    atomicAdd(&Counts[Bytes[First + K * GroupSize]], 1);
  __syncthreads();
  atomicAdd(&Out[Lane], Counts[Lane]);
}

Result histogram() {
  const Histogram P(S.HistogramBytes);
  DeviceArray<std::uint8_t> Bytes(P.Bytes);
  DeviceArray<int> Out(Histogram::Bins);
  const unsigned Blocks = blocksFor(S.HistogramBytes / Histogram::BytesPerItem);
  const double Seconds = timeLaunch([&] {
    require(cudaMemsetAsync(Out.get(), 0, Histogram::Bins * sizeof(int)));
    histogramKernel<<<Blocks, GroupSize>>>(Bytes.get(), Out.get());
  });
  return {Seconds, P.check(Out.toHost())};
}

__global__ void groupScanKernel(const int *__restrict__ In,
                                int *__restrict__ Prefix,
                                int *__restrict__ Squares) {
  using Scan = cub::BlockScan<int, GroupSize, cub::BLOCK_SCAN_WARP_SCANS>;
  using Reduce = cub::BlockReduce<int, GroupSize>;
  __shared__ Scan::TempStorage ScanScratch;
  __shared__ Reduce::TempStorage ReduceScratch;
  const int I = globalX();
  const int Value = In[I];
  int Running;
  Scan(ScanScratch).InclusiveSum(Value, Running);
  Prefix[I] = Running;
  const int Total = Reduce(ReduceScratch).Sum(Value * Value);
  if (threadIdx.x == 0)
    Squares[blockIdx.x] = Total;
}

Result groupScan() {
  const GroupScan P(S.ScanItems);
  DeviceArray<int> In(P.In), Prefix(S.ScanItems),
      Squares(S.ScanItems / GroupSize);
  const double Seconds = timeLaunch([&] {
    groupScanKernel<<<blocksFor(S.ScanItems), GroupSize>>>(
        In.get(), Prefix.get(), Squares.get());
  });
  return {Seconds, P.check(Prefix.toHost(), Squares.toHost())};
}

__global__ void mandelbrotKernel(int *Out, int Side, float Pixel) {
  const float Cx = Mandelbrot::Left + Pixel * globalX();
  const float Cy = Mandelbrot::Top + Pixel * globalY();
  float X = 0, Y = 0;
  int Steps = 0;
  for (; Steps < Mandelbrot::MaxSteps && X * X + Y * Y <= 4; ++Steps) {
    const float NextX = X * X - Y * Y + Cx;
    Y = 2 * X * Y + Cy;
    X = NextX;
  }
  Out[globalY() * Side + globalX()] = Steps;
}

Result mandelbrot() {
  const Mandelbrot P(S.MandelbrotSide);
  const float Pixel = Mandelbrot::Span / static_cast<float>(P.Side);
  DeviceArray<int> Out(P.Side * P.Side);
  const double Seconds = timeLaunch([&] {
    mandelbrotKernel<<<gridFor(P.Side, ImageBlock), ImageBlock>>>(
        Out.get(), P.Side, Pixel);
  });
  return {Seconds, P.check(Out.toHost())};
}

__global__ void pointerStructKernel(const FieldSet Set) {
  const int I = globalX();
  float Sum = 0;
#pragma unroll
  for (int F = 0; F < FieldSet::Count; ++F)
    Sum += Set.Fields[F].Weight * Set.Fields[F].Data[I];
  Set.Out[I] = Sum;
}

Result pointerStruct() {
  const WeightedFields P(S.FieldItems);
  std::deque<DeviceArray<float>> Fields;
  DeviceArray<float> Out(S.FieldItems);
  FieldSet Set = {};
  for (int F = 0; F < FieldSet::Count; ++F)
    Set.Fields[F] = {Fields.emplace_back(P.Data[F]).get(),
                     WeightedFields::weight(F)};
  Set.Out = Out.get();
  const double Seconds = timeLaunch([&] {
    pointerStructKernel<<<blocksFor(S.FieldItems), GroupSize>>>(Set);
  });
  return {Seconds, P.check(Out.toHost())};
}

} // namespace

int main(int Argc, char **Argv) {
  printDevice();
  Suite All(Argc, Argv, Unit::Milliseconds);
  All.run("triad", triad);
  All.run("dot", dot);
  All.run("stencil", stencil);
  All.run("sobel7", sobel7);
  All.run("sgemm", sgemm);
  All.run("nbody", nbody);
  All.run("black_scholes", blackScholes);
  All.run("histogram", histogram);
  All.run("group_scan", groupScan);
  All.run("mandelbrot", mandelbrot);
  All.run("pointer_struct", pointerStruct);
  return All.exitCode();
}
