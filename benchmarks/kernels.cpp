//===- kernels.cpp - Kernel speed -----------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Kernel speed on the default SYCL device. kernels.cu is the CUDA twin. Usage:
/// kernels [NAME...]
//===----------------------------------------------------------------------===//

#include "harness.h"
#include "problems.h"

#include <sycl/sycl.hpp>

#include <deque>
#include <new>

using namespace bench;
using std::size_t;

namespace {

/// Owns a device allocation.
template <typename T> class DeviceArray {
public:
  /// Starts as junk, so that an element the kernel skips fails the check.
  DeviceArray(sycl::queue &Queue, size_t N)
      : Q(Queue), Count(N), Data(sycl::malloc_device<T>(N, Queue)) {
    if (!Data)
      throw std::bad_alloc();
    Q.memset(Data, 0x7f, Count * sizeof(T)).wait();
  }
  DeviceArray(sycl::queue &Queue, const std::vector<T> &Host)
      : DeviceArray(Queue, Host.size()) {
    Q.copy(Host.data(), Data, Count).wait();
  }
  DeviceArray(const DeviceArray &) = delete;
  DeviceArray &operator=(const DeviceArray &) = delete;
  ~DeviceArray() { sycl::free(Data, Q); }

  T *get() const { return Data; }
  std::vector<T> toHost() const {
    std::vector<T> Host(Count);
    Q.copy(Data, Host.data(), Count).wait();
    return Host;
  }

private:
  sycl::queue &Q;
  size_t Count;
  T *Data;
};

template <typename Fn>
double timeLaunch(sycl::queue &Q, const Sizes &S, Fn Launch) {
  return medianSeconds(S.Repeats, [&] {
    Launch();
    Q.wait_and_throw();
  });
}

Result triad(sycl::queue &Q, const Sizes &S) {
  const Triad P(S.Stream);
  DeviceArray<float> DevA(Q, P.A), DevB(Q, P.B), DevOut(Q, S.Stream);
  const float *A = DevA.get(), *B = DevB.get();
  float *Out = DevOut.get();
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(sycl::range<1>(S.Stream),
                   [=](sycl::id<1> I) { Out[I] = A[I] + Triad::Scale * B[I]; });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

Result dot(sycl::queue &Q, const Sizes &S) {
  const Dot P(S.Stream);
  DeviceArray<float> DevA(Q, P.A), DevB(Q, P.B), DevOut(Q, 1);
  const float *A = DevA.get(), *B = DevB.get();
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(
        sycl::range<1>(S.Stream),
        sycl::reduction(DevOut.get(), sycl::plus<float>(),
                        {sycl::property::reduction::initialize_to_identity()}),
        [=](sycl::id<1> I, auto &Sum) { Sum += A[I] * B[I]; });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

Result stencil(sycl::queue &Q, const Sizes &S) {
  const Stencil P(S.StencilSide);
  const sycl::range<2> Cells(P.Side, P.Side);
  Floats Host(Cells.size(), 1e30f);
  double Seconds = 0;
  {
    sycl::buffer<float, 2> InBuf(P.In.data(), {P.Side + 2, P.Side + 2});
    sycl::buffer<float, 2> OutBuf(Host.data(), Cells);
    Seconds = timeLaunch(Q, S, [&] {
      Q.submit([&](sycl::handler &H) {
        sycl::accessor In(InBuf, H, sycl::read_only);
        sycl::accessor Out(OutBuf, H, sycl::write_only, sycl::no_init);
        H.parallel_for(Cells, [=](sycl::id<2> I) {
          const size_t R = I[0] + 1, C = I[1] + 1;
          Out[I] = 0.5f * In[R][C] + 0.125f * (In[R - 1][C] + In[R + 1][C] +
                                               In[R][C - 1] + In[R][C + 1]);
        });
      });
    });
  }
  return {Seconds, P.check(Host)};
}

Result sobel7(sycl::queue &Q, const Sizes &S) {
  constexpr int Width = Sobel::Width;
  const Sobel P(S.SobelSide);
  const size_t Side = P.Side, Pitch = P.Pitch;
  DeviceArray<float> DevIn(Q, P.In), DevOut(Q, Side * Side);
  const float *In = DevIn.get();
  float *Out = DevOut.get();
  float Taps[Width * Width];
  std::copy_n(P.Taps, Width * Width, Taps);
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(sycl::range<2>(Side, Side), [=](sycl::id<2> I) {
      float Gx = 0, Gy = 0;
      for (int R = 0; R < Width; ++R)
        for (int C = 0; C < Width; ++C) {
          const float Pixel = In[(I[0] + R) * Pitch + I[1] + C];
          Gx += Pixel * Taps[R * Width + C];
          Gy += Pixel * Taps[C * Width + R];
        }
      Out[I[0] * Side + I[1]] = sycl::sqrt(Gx * Gx + Gy * Gy);
    });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

Result sgemm(sycl::queue &Q, const Sizes &S) {
  constexpr size_t Tile = Sgemm::Tile;
  const Sgemm P(S.MatrixSide);
  const size_t N = P.Side;
  DeviceArray<float> DevA(Q, P.A), DevB(Q, P.B), DevOut(Q, N * N);
  const float *A = DevA.get(), *B = DevB.get();
  float *Out = DevOut.get();
  const sycl::range<2> TileShape(Tile, Tile);
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.submit([&](sycl::handler &H) {
      sycl::local_accessor<float, 2> TileA(TileShape, H), TileB(TileShape, H);
      H.parallel_for(
          sycl::nd_range<2>({N, N}, TileShape), [=](sycl::nd_item<2> It) {
            const size_t Row = It.get_global_id(0), Col = It.get_global_id(1);
            const size_t Y = It.get_local_id(0), X = It.get_local_id(1);
            float Sum = 0;
            for (size_t Base = 0; Base < N; Base += Tile) {
              TileA[Y][X] = A[Row * N + Base + X];
              TileB[Y][X] = B[(Base + Y) * N + Col];
              sycl::group_barrier(It.get_group());
              for (size_t K = 0; K < Tile; ++K)
                Sum += TileA[Y][K] * TileB[K][X];
              sycl::group_barrier(It.get_group());
            }
            Out[Row * N + Col] = Sum;
          });
    });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

Result nbody(sycl::queue &Q, const Sizes &S) {
  const NBody P(S.Bodies);
  const int N = static_cast<int>(S.Bodies);
  DeviceArray<Body> DevBodies(Q, P.Bodies);
  DeviceArray<float> DevOut(Q, 3 * S.Bodies);
  const Body *Bodies = DevBodies.get();
  float *Out = DevOut.get();
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(sycl::range<1>(S.Bodies), [=](sycl::id<1> Id) {
      const size_t I = Id[0];
      const Body Self = Bodies[I];
      float Ax = 0, Ay = 0, Az = 0;
      for (int J = 0; J < N; ++J) {
        const Body Other = Bodies[J];
        const float Dx = Other.X - Self.X, Dy = Other.Y - Self.Y,
                    Dz = Other.Z - Self.Z;
        const float Inverse =
            sycl::rsqrt(Dx * Dx + Dy * Dy + Dz * Dz + NBody::Softening);
        const float Pull = Other.Mass * Inverse * Inverse * Inverse;
        Ax += Dx * Pull;
        Ay += Dy * Pull;
        Az += Dz * Pull;
      }
      Out[3 * I] = Ax;
      Out[3 * I + 1] = Ay;
      Out[3 * I + 2] = Az;
    });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

/// The classic fifth-degree approximation of the normal distribution.
float normalCdf(float X) {
  const float T = 1 / (1 + 0.2316419f * sycl::fabs(X));
  const float Series =
      T * (0.31938153f +
           T * (-0.35656378f +
                T * (1.78147794f + T * (-1.82125598f + T * 1.33027443f))));
  const float Tail = 0.39894228f * sycl::exp(-0.5f * X * X) * Series;
  return X > 0 ? 1 - Tail : Tail;
}

Result blackScholes(sycl::queue &Q, const Sizes &S) {
  const BlackScholes P(S.Options);
  DeviceArray<float> DevSpot(Q, P.Spot), DevStrike(Q, P.Strike),
      DevYears(Q, P.Years), DevCall(Q, S.Options), DevPut(Q, S.Options);
  const float *Spots = DevSpot.get(), *Strikes = DevStrike.get(),
              *Years = DevYears.get();
  float *Call = DevCall.get(), *Put = DevPut.get();
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(sycl::range<1>(S.Options), [=](sycl::id<1> I) {
      const float Spot = Spots[I], Strike = Strikes[I], T = Years[I];
      const float Growth = BlackScholes::Rate * T;
      const float Spread = BlackScholes::Volatility * sycl::sqrt(T);
      const float D1 =
          (sycl::log(Spot / Strike) + Growth) / Spread + 0.5f * Spread;
      const float Discounted = Strike * sycl::exp(-Growth);
      const float Price =
          Spot * normalCdf(D1) - Discounted * normalCdf(D1 - Spread);
      Call[I] = Price;
      Put[I] = Price - Spot + Discounted;
    });
  });
  return {Seconds, P.check(DevCall.toHost(), DevPut.toHost())};
}

using LocalCounter = sycl::atomic_ref<int, sycl::memory_order::relaxed,
                                      sycl::memory_scope::work_group,
                                      sycl::access::address_space::local_space>;
using GlobalCounter =
    sycl::atomic_ref<int, sycl::memory_order::relaxed,
                     sycl::memory_scope::device,
                     sycl::access::address_space::global_space>;

Result histogram(sycl::queue &Q, const Sizes &S) {
  constexpr int PerItem = Histogram::BytesPerItem;
  const Histogram P(S.HistogramBytes);
  DeviceArray<std::uint8_t> DevBytes(Q, P.Bytes);
  DeviceArray<int> DevOut(Q, Histogram::Bins);
  const std::uint8_t *Bytes = DevBytes.get();
  int *Out = DevOut.get();
  const sycl::nd_range<1> Shape(S.HistogramBytes / PerItem, GroupSize);
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.memset(Out, 0, Histogram::Bins * sizeof(int));
    Q.submit([&](sycl::handler &H) {
      sycl::local_accessor<int, 1> Counts(Histogram::Bins, H);
      H.parallel_for(Shape, [=](sycl::nd_item<1> It) {
        const size_t Lane = It.get_local_id(0);
        const size_t First = It.get_group(0) * GroupSize * PerItem + Lane;
        Counts[Lane] = 0;
        sycl::group_barrier(It.get_group());
        for (size_t K = 0; K < PerItem; ++K)
          LocalCounter(Counts[Bytes[First + K * GroupSize]]).fetch_add(1);
        sycl::group_barrier(It.get_group());
        GlobalCounter(Out[Lane]).fetch_add(Counts[Lane]);
      });
    });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

Result groupScan(sycl::queue &Q, const Sizes &S) {
  const GroupScan P(S.ScanItems);
  DeviceArray<int> DevIn(Q, P.In), DevPrefix(Q, S.ScanItems),
      DevSquares(Q, S.ScanItems / GroupSize);
  const int *In = DevIn.get();
  int *Prefix = DevPrefix.get(), *Squares = DevSquares.get();
  const sycl::nd_range<1> Shape(S.ScanItems, GroupSize);
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(Shape, [=](sycl::nd_item<1> It) {
      const sycl::group<1> Group = It.get_group();
      const size_t I = It.get_global_id(0);
      const int Value = In[I];
      Prefix[I] =
          sycl::inclusive_scan_over_group(Group, Value, sycl::plus<int>());
      const int Total =
          sycl::reduce_over_group(Group, Value * Value, sycl::plus<int>());
      if (Group.leader())
        Squares[Group.get_group_id(0)] = Total;
    });
  });
  return {Seconds, P.check(DevPrefix.toHost(), DevSquares.toHost())};
}

Result mandelbrot(sycl::queue &Q, const Sizes &S) {
  const Mandelbrot P(S.MandelbrotSide);
  const size_t Side = P.Side;
  const float Pixel = Mandelbrot::Span / static_cast<float>(Side);
  DeviceArray<int> DevOut(Q, Side * Side);
  int *Out = DevOut.get();
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(sycl::range<2>(Side, Side), [=](sycl::id<2> I) {
      const float Cx = Mandelbrot::Left + Pixel * static_cast<int>(I[1]);
      const float Cy = Mandelbrot::Top + Pixel * static_cast<int>(I[0]);
      float X = 0, Y = 0;
      int Steps = 0;
      for (; Steps < Mandelbrot::MaxSteps && X * X + Y * Y <= 4; ++Steps) {
        const float NextX = X * X - Y * Y + Cx;
        Y = 2 * X * Y + Cy;
        X = NextX;
      }
      Out[I[0] * Side + I[1]] = Steps;
    });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

Result pointerStruct(sycl::queue &Q, const Sizes &S) {
  const WeightedFields P(S.FieldItems);
  std::deque<DeviceArray<float>> DevFields;
  DeviceArray<float> DevOut(Q, S.FieldItems);
  FieldSet Set = {};
  for (int F = 0; F < FieldSet::Count; ++F)
    Set.Fields[F] = {DevFields.emplace_back(Q, P.Data[F]).get(),
                     WeightedFields::weight(F)};
  Set.Out = DevOut.get();
  const double Seconds = timeLaunch(Q, S, [&] {
    Q.parallel_for(sycl::range<1>(S.FieldItems), [=](sycl::id<1> I) {
      float Sum = 0;
      for (const FieldSet::Field &Field : Set.Fields)
        Sum += Field.Weight * Field.Data[I];
      Set.Out[I] = Sum;
    });
  });
  return {Seconds, P.check(DevOut.toHost())};
}

} // namespace

int main(int Argc, char **Argv) {
  sycl::queue Q{sycl::property::queue::in_order()};
  const sycl::device Device = Q.get_device();
  const Sizes &S = Device.is_gpu() ? GpuSizes : CpuSizes;
  std::fprintf(stderr, "device: %s\n",
               Device.get_info<sycl::info::device::name>().c_str());

  Suite All(Argc, Argv, Unit::Milliseconds);
  All.run("triad", [&] { return triad(Q, S); });
  All.run("dot", [&] { return dot(Q, S); });
  All.run("stencil", [&] { return stencil(Q, S); });
  All.run("sobel7", [&] { return sobel7(Q, S); });
  All.run("sgemm", [&] { return sgemm(Q, S); });
  All.run("nbody", [&] { return nbody(Q, S); });
  All.run("black_scholes", [&] { return blackScholes(Q, S); });
  All.run("histogram", [&] { return histogram(Q, S); });
  All.run("group_scan", [&] { return groupScan(Q, S); });
  All.run("mandelbrot", [&] { return mandelbrot(Q, S); });
  All.run("pointer_struct", [&] { return pointerStruct(Q, S); });
  return All.exitCode();
}
