//===- problems.h - Benchmark problems --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Sizes, inputs and host-side checks of the kernel benchmarks. kernels.cpp and
/// kernels.cu both include this file, so they solve the very same problems.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_BENCHMARKS_PROBLEMS_H
#define SCYTHE_BENCHMARKS_PROBLEMS_H

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <numeric>
#include <vector>

namespace bench {

using Floats = std::vector<float>;
using Ints = std::vector<int>;

struct Sizes {
  int Repeats;
  std::size_t Stream;
  std::size_t StencilSide;
  std::size_t SobelSide;
  std::size_t MatrixSide;
  std::size_t Bodies;
  std::size_t Options;
  std::size_t HistogramBytes;
  std::size_t ScanItems;
  std::size_t MandelbrotSide;
  std::size_t FieldItems;
};

constexpr Sizes CpuSizes = {11,      1 << 25, 6144,    3072, 768,    12288,
                            1 << 23, 1 << 25, 1 << 24, 2048, 1 << 22};
constexpr Sizes GpuSizes = {51,      1 << 27, 12288,   8192, 2048,   65536,
                            1 << 26, 1 << 29, 1 << 27, 8192, 1 << 24};

constexpr int GroupSize = 256;

inline std::uint32_t hash(std::size_t Index, std::uint32_t Seed) {
  std::uint64_t Bits = (Index + 1) * 0x9d8f31a7c45be26bULL + Seed;
  Bits = (Bits ^ (Bits >> 31)) * 0xd1c6a35b7e94f20dULL;
  Bits = (Bits ^ (Bits >> 29)) * 0xa36e5c19b8d7420fULL;
  return static_cast<std::uint32_t>(Bits >> 32);
}

inline Floats randomReals(std::size_t N, std::uint32_t Seed, float Low,
                          float High) {
  Floats Values(N);
  for (std::size_t I = 0; I < N; ++I)
    Values[I] = Low + (High - Low) * 0x1p-24f * (hash(I, Seed) >> 8);
  return Values;
}

/// Whole numbers in [-3, 3]. Their sums stay exact in a float in any order.
template <typename T>
std::vector<T> randomWholes(std::size_t N, std::uint32_t Seed) {
  std::vector<T> Values(N);
  for (std::size_t I = 0; I < N; ++I)
    Values[I] = static_cast<T>(static_cast<int>(hash(I, Seed) % 7) - 3);
  return Values;
}

/// Compares every `Step`th element, counting back from the last one.
template <typename T, typename Fn>
bool matches(const std::vector<T> &Got, std::size_t Step, double Tolerance,
             Fn Expected) {
  for (std::size_t Back = 0; Back < Got.size(); Back += Step) {
    const std::size_t I = Got.size() - 1 - Back;
    const double Want = Expected(I);
    if (!(std::fabs(Got[I] - Want) <= Tolerance * (1 + std::fabs(Want)))) {
      std::fprintf(stderr, "element %zu is %.9g, expected %.9g\n", I,
                   static_cast<double>(Got[I]), Want);
      return false;
    }
  }
  return true;
}

struct Triad {
  static constexpr float Scale = 0.75f;
  Floats A, B;

  explicit Triad(std::size_t N)
      : A(randomWholes<float>(N, 1)), B(randomWholes<float>(N, 2)) {}
  bool check(const Floats &Out) const {
    return matches(Out, 1, 0,
                   [&](std::size_t I) { return A[I] + Scale * B[I]; });
  }
};

struct Dot {
  Floats A, B;

  explicit Dot(std::size_t N)
      : A(randomWholes<float>(N, 3)), B(randomWholes<float>(N, 4)) {}
  bool check(const Floats &Out) const {
    return matches(Out, 1, 0, [&](std::size_t) {
      return std::inner_product(A.begin(), A.end(), B.begin(), 0.0);
    });
  }
};

/// The input has a halo of one cell around the Side x Side output.
struct Stencil {
  std::size_t Side;
  Floats In;

  explicit Stencil(std::size_t S)
      : Side(S), In(randomWholes<float>((S + 2) * (S + 2), 5)) {}
  bool check(const Floats &Out) const {
    const std::size_t Pitch = Side + 2;
    return matches(Out, 1, 0, [&](std::size_t I) {
      const std::size_t C = (I / Side + 1) * Pitch + I % Side + 1;
      return 0.5f * In[C] +
             0.125f * (In[C - Pitch] + In[C + Pitch] + In[C - 1] + In[C + 1]);
    });
  }
};

/// The vertical filter is the transpose of `Taps`. The input has a halo.
struct Sobel {
  static constexpr int Width = 7;
  std::size_t Side, Pitch;
  Floats In;
  float Taps[Width * Width];

  explicit Sobel(std::size_t S)
      : Side(S), Pitch(S + Width - 1), In(randomReals(Pitch * Pitch, 6, 0, 1)) {
    const float Smooth[Width] = {1, 6, 15, 20, 15, 6, 1};
    const float Derive[Width] = {-1, -4, -5, 0, 5, 4, 1};
    for (int I = 0; I < Width * Width; ++I)
      Taps[I] = Smooth[I / Width] * Derive[I % Width] / 64;
  }
  bool check(const Floats &Out) const {
    return matches(Out, 101, 1e-4, [&](std::size_t I) {
      double Gx = 0, Gy = 0;
      for (int R = 0; R < Width; ++R)
        for (int C = 0; C < Width; ++C) {
          const double Pixel = In[(I / Side + R) * Pitch + I % Side + C];
          Gx += Pixel * Taps[R * Width + C];
          Gy += Pixel * Taps[C * Width + R];
        }
      return std::hypot(Gx, Gy);
    });
  }
};

struct Sgemm {
  static constexpr int Tile = 16;
  std::size_t Side;
  Floats A, B;

  explicit Sgemm(std::size_t S)
      : Side(S), A(randomWholes<float>(S * S, 7)),
        B(randomWholes<float>(S * S, 8)) {}
  bool check(const Floats &Out) const {
    return matches(Out, 101, 0, [&](std::size_t I) {
      double Sum = 0;
      for (std::size_t K = 0; K < Side; ++K)
        Sum += A[I / Side * Side + K] * B[K * Side + I % Side];
      return Sum;
    });
  }
};

struct alignas(16) Body {
  float X, Y, Z, Mass;
};

/// The output holds three components of acceleration for each body.
struct NBody {
  static constexpr float Softening = 0.01f;
  std::vector<Body> Bodies;

  explicit NBody(std::size_t N) : Bodies(N) {
    const Floats R = randomReals(4 * N, 9, 0, 1);
    for (std::size_t I = 0; I < N; ++I)
      Bodies[I] = {R[4 * I], R[4 * I + 1], R[4 * I + 2], R[4 * I + 3] / N};
  }
  bool check(const Floats &Out) const {
    return matches(Out, 101, 1e-3, [&](std::size_t I) {
      const Body &Self = Bodies[I / 3];
      double Sum = 0;
      for (const Body &Other : Bodies) {
        const double D[3] = {Other.X - Self.X, Other.Y - Self.Y,
                             Other.Z - Self.Z};
        const double R2 = D[0] * D[0] + D[1] * D[1] + D[2] * D[2] + Softening;
        Sum += D[I % 3] * Other.Mass / (R2 * std::sqrt(R2));
      }
      return Sum;
    });
  }
};

struct BlackScholes {
  static constexpr float Rate = 0.03f;
  static constexpr float Volatility = 0.25f;
  Floats Spot, Strike, Years;

  explicit BlackScholes(std::size_t N)
      : Spot(randomReals(N, 10, 10, 50)), Strike(randomReals(N, 11, 10, 50)),
        Years(randomReals(N, 12, 0.25f, 5)) {}

  /// The price of a call if `Sign` is 1, of a put if it is -1.
  double price(std::size_t I, double Sign) const {
    const auto Cdf = [](double X) {
      return std::erfc(-X / std::sqrt(2.0)) / 2;
    };
    const double S = Spot[I], K = Strike[I], T = Years[I];
    const double Spread = Volatility * std::sqrt(T);
    const double D1 = (std::log(S / K) + Rate * T) / Spread + Spread / 2;
    return Sign * (S * Cdf(Sign * D1) -
                   K * std::exp(-Rate * T) * Cdf(Sign * (D1 - Spread)));
  }
  bool check(const Floats &Call, const Floats &Put) const {
    return matches(Call, 101, 1e-3,
                   [&](std::size_t I) { return price(I, 1); }) &&
           matches(Put, 101, 1e-3, [&](std::size_t I) { return price(I, -1); });
  }
};

struct Histogram {
  static constexpr int Bins = GroupSize;
  static constexpr int BytesPerItem = 64;
  std::vector<std::uint8_t> Bytes;

  explicit Histogram(std::size_t N) : Bytes(N) {
    for (std::size_t I = 0; I < N; ++I)
      Bytes[I] = static_cast<std::uint8_t>(hash(I, 13));
  }
  bool check(const Ints &Out) const {
    Ints Want(Bins);
    for (std::uint8_t Byte : Bytes)
      ++Want[Byte];
    return matches(Out, 1, 0, [&](std::size_t I) { return Want[I]; });
  }
};

/// Each group of GroupSize items yields its prefix sums and its sum of squares.
struct GroupScan {
  Ints In;

  explicit GroupScan(std::size_t N) : In(randomWholes<int>(N, 14)) {}
  bool check(const Ints &Prefix, const Ints &Squares) const {
    const auto PrefixAt = [&](std::size_t I) {
      return I % GroupSize == 0 ? In[I] : Prefix[I - 1] + In[I];
    };
    const auto SquaresOf = [&](std::size_t Group) {
      const int *First = &In[Group * GroupSize];
      return std::inner_product(First, First + GroupSize, First, 0);
    };
    return matches(Prefix, 1, 0, PrefixAt) && matches(Squares, 1, 0, SquaresOf);
  }
};

struct Mandelbrot {
  static constexpr int MaxSteps = 256;
  static constexpr float Left = -2, Top = -1.25f, Span = 2.5f;
  std::size_t Side;

  explicit Mandelbrot(std::size_t S) : Side(S) {}
  int stepsAt(std::size_t I) const {
    const double Cx = Left + Span * static_cast<double>(I % Side) / Side;
    const double Cy = Top + Span * static_cast<double>(I / Side) / Side;
    double X = 0, Y = 0;
    int Steps = 0;
    for (; Steps < MaxSteps && X * X + Y * Y <= 4; ++Steps) {
      const double NextX = X * X - Y * Y + Cx;
      Y = 2 * X * Y + Cy;
      X = NextX;
    }
    return Steps;
  }
  /// Rounding decides the count near the set's edge, so 1% may differ.
  bool check(const Ints &Out) const {
    std::size_t Tried = 0, Differing = 0;
    for (std::size_t I = 0; I < Out.size(); I += 101, ++Tried)
      Differing += Out[I] != stepsAt(I);
    if (Differing * 100 <= Tried)
      return true;
    std::fprintf(stderr, "%zu of %zu pixels differ\n", Differing, Tried);
    return false;
  }
};

/// The kind of argument block that simulation codes pass to every kernel.
struct FieldSet {
  static constexpr int Count = 24;
  struct Field {
    const float *Data;
    float Weight;
  } Fields[Count];
  float *Out;
};

struct WeightedFields {
  std::vector<Floats> Data;

  explicit WeightedFields(std::size_t N) {
    for (int F = 0; F < FieldSet::Count; ++F)
      Data.push_back(randomWholes<float>(N, 100 + F));
  }
  static float weight(int F) { return 0.25f * static_cast<float>(F + 1); }
  bool check(const Floats &Out) const {
    return matches(Out, 1, 0, [&](std::size_t I) {
      float Sum = 0;
      for (int F = 0; F < FieldSet::Count; ++F)
        Sum += weight(F) * Data[F][I];
      return Sum;
    });
  }
};

} // namespace bench

#endif // SCYTHE_BENCHMARKS_PROBLEMS_H
