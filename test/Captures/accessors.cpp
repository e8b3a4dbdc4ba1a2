// Accessors work wherever a kernel object holds them.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <array>
#include <cstdint>
#include <sycl/sycl.hpp>
#include <tuple>
#include <utility>
#include <vector>

// Default-constructed, zero-length, zero-dimensional and placeholder accessors
// can sit in one captured struct.
namespace accessor_empty_and_placeholder {
struct Inputs {
  sycl::accessor<int, 1> Unset;
  sycl::local_accessor<int, 1> UnsetLocal;
  sycl::accessor<int, 1> Nothing;
  sycl::accessor<int, 0> Single;
  sycl::accessor<int, 1> Late;
  int Tail;
};

void test(int Seed) {
  int One = 17 * Seed, Four[4] = {Seed, 2 * Seed, 3 * Seed, 4 * Seed},
      Spare[2] = {}, Got[6] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> B1(&One, 1), B4(Four, 4), Bs(Spare, 2), Bo(Got, 6);
    sycl::accessor<int, 1> Placeholder(B4);
    Q.submit([&](sycl::handler &H) {
      H.require(Placeholder);
      Inputs In{{},      {},          {Bs, H, sycl::range<1>(0)},
                {B1, H}, Placeholder, 90 + Seed};
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.parallel_for(sycl::nd_range<1>(1, 1), [=](sycl::nd_item<1>) {
        Out[0] = 10 + int(In.Unset.size());
        Out[1] = 20 + int(In.UnsetLocal.size());
        Out[2] = 30 + int(In.Nothing.size());
        Out[3] = In.Single;
        Out[4] = In.Late[3];
        Out[5] = In.Tail;
      });
    });
  }
  expect("default accessor size", Got[0], 10);
  expect("default local accessor size", Got[1], 20);
  expect("zero-length size", Got[2], 30);
  expect("zero-dimensional", Got[3], 17 * Seed);
  expect("placeholder", Got[4], 4 * Seed);
  expect("tail", Got[5], 90 + Seed);
}
} // namespace accessor_empty_and_placeholder

// A kernel functor gets accessors and scalars from several non-virtual bases,
// one of them inherited twice and one empty.
namespace accessor_in_base_classes {
using Acc = sycl::accessor<int, 1, sycl::access_mode::read_write>;
struct Marker {};
struct Port {
  char Id;
  Acc Data;
};
struct Left : Port {
  short Gain;
};
struct Right : Marker, Port {
  long long Shift;
};
struct Mixer : Left, Right {
  Acc Out;
  char Last;
  void operator()(sycl::id<1> I) const {
    Out[I] = Left::Data[I] * Gain + Right::Data[I] + int(Shift >> 32);
    if (I[0] == 0)
      Out[4] = Left::Id * 10000 + Right::Id * 100 + Last;
  }
};

void test(int Seed) {
  int A[4], B[4], Got[5] = {};
  for (int I = 0; I < 4; ++I)
    A[I] = I + Seed, B[I] = 50 * I - Seed;
  {
    sycl::queue Q;
    sycl::buffer<int> Ba(A, 4), Bb(B, 4), Bo(Got, 5);
    Q.submit([&](sycl::handler &H) {
      Mixer M{{{char(10 + Seed), Acc(Ba, H)}, short(2 + Seed)},
              {{}, {char(20 + Seed), Acc(Bb, H)}, (7LL + Seed) << 32},
              Acc(Bo, H),
              char(30 + Seed)};
      H.parallel_for(sycl::range<1>(4), M);
    });
  }
  for (int I = 0; I < 4; ++I)
    expect("mix", Got[I], A[I] * (2 + Seed) + B[I] + 7 + Seed);
  expect("ids", Got[4], 102030 + 10101 * Seed);
}
} // namespace accessor_in_base_classes

// Accessors held in std::array, std::pair and std::tuple work in a kernel.
namespace accessor_in_std_containers {
using Reader = sycl::accessor<int, 1, sycl::access_mode::read>;
using Writer = sycl::accessor<int, 1, sycl::access_mode::write>;

void test(int Seed) {
  int In[4] = {11 * Seed, 22 * Seed, 33 * Seed, 44 * Seed}, Got[7] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> B0(In, 1), B1(In + 1, 1), B2(In + 2, 1), B3(In + 3, 1),
        Bo(Got, 7);
    Q.submit([&](sycl::handler &H) {
      std::array<Reader, 2> Both{Reader(B0, H), Reader(B1, H)};
      std::pair<char, Reader> Tagged{char(5 + Seed), Reader(B2, H)};
      std::tuple<Reader, short, Writer, char> Args{
          Reader(B3, H), short(600 + Seed), Writer(Bo, H), char(7 + Seed)};
      H.single_task([=] {
        const Writer &Out = std::get<2>(Args);
        Out[0] = Both[0][0];
        Out[1] = Both[1][0];
        Out[2] = Tagged.second[0];
        Out[3] = std::get<0>(Args)[0];
        Out[4] = Tagged.first;
        Out[5] = std::get<1>(Args);
        Out[6] = std::get<3>(Args);
      });
    });
  }
  for (int I = 0; I < 4; ++I)
    expect("accessor", Got[I], In[I]);
  expect("pair.first", Got[4], 5 + Seed);
  expect("tuple short", Got[5], 600 + Seed);
  expect("tuple char", Got[6], 7 + Seed);
}
} // namespace accessor_in_std_containers

// Each element of a captured two-dimensional array of ranged accessors keeps
// its own buffer, offset and range.
namespace array_of_accessors {
using Reader = sycl::accessor<int, 1, sycl::access_mode::read>;

void test(int Seed) {
  sycl::queue Q;
  std::vector<sycl::buffer<int>> Sources;
  for (int B = 0; B < 6; ++B) {
    Sources.emplace_back(sycl::range<1>(16));
    sycl::host_accessor Fill(Sources[B]);
    for (int I = 0; I < 16; ++I)
      Fill[I] = 100 * B + I + Seed;
  }
  sycl::buffer<int> Results{sycl::range<1>(12)};
  Q.submit([&](sycl::handler &H) {
    auto Part = [&](int B) {
      return Reader(Sources[B], H, sycl::range<1>(2 + B), sycl::id<1>(B + 1));
    };
    Reader Grid[2][3] = {{Part(0), Part(1), Part(2)},
                         {Part(3), Part(4), Part(5)}};
    sycl::accessor Out(Results, H, sycl::write_only);
    H.parallel_for(sycl::range<2>(2, 3), [=](sycl::item<2> It) {
      const Reader &R = Grid[It[0]][It[1]];
      Out[2 * It.get_linear_id()] = R[1];
      Out[2 * It.get_linear_id() + 1] = int(R.size());
    });
  });
  sycl::host_accessor Got(Results);
  for (int B = 0; B < 6; ++B) {
    expect("second element", Got[2 * B], 100 * B + B + 2 + Seed);
    expect("size", Got[2 * B + 1], 2 + B);
  }
}
} // namespace array_of_accessors

// Local accessors of different element alignment inside an array of structs
// each get their own aligned storage.
namespace local_accessors_in_struct_array {
struct Stage {
  sycl::local_accessor<char, 1> Flags;
  short Bias;
  sycl::local_accessor<sycl::int4, 1> Quads;
};

void test(int Seed) {
  int Got[3][3] = {};
  {
    sycl::queue Q;
    sycl::buffer<int, 2> Bo(&Got[0][0], sycl::range<2>(3, 3));
    Q.submit([&](sycl::handler &H) {
      const sycl::range<1> Three(3);
      Stage Stages[2] = {{{Three, H}, short(10 * Seed), {Three, H}},
                         {{Three, H}, short(20 * Seed), {Three, H}}};
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.parallel_for(sycl::nd_range<1>(3, 3), [=](sycl::nd_item<1> It) {
        const int I = int(It.get_local_id(0)), Next = (I + 1) % 3;
        for (const Stage &S : Stages) {
          S.Flags[I] = char(S.Bias + I);
          S.Quads[I] = sycl::int4(S.Bias * 100 + I);
        }
        sycl::group_barrier(It.get_group());
        int Misaligned = 0;
        for (int K = 0; K < 2; ++K) {
          const sycl::int4 V = Stages[K].Quads[Next];
          Out[I][K] = V[0] + V[3] + Stages[K].Flags[Next];
          Misaligned +=
              int(reinterpret_cast<std::uintptr_t>(&Stages[K].Quads[0]) %
                  alignof(sycl::int4));
        }
        Out[I][2] = 1 + Misaligned;
      });
    });
  }
  for (int I = 0; I < 3; ++I) {
    for (int K = 0; K < 2; ++K)
      expect("neighbour", Got[I][K],
             201 * 10 * (K + 1) * Seed + 3 * ((I + 1) % 3));
    expect("alignment", Got[I][2], 1);
  }
}
} // namespace local_accessors_in_struct_array

// A struct nested 200 levels deep, with a value at every level and an accessor
// at the bottom, arrives intact.
namespace struct_200_deep {
using Writer = sycl::accessor<int, 1, sycl::access_mode::write>;

template <int N> struct Level {
  int Value;
  Level<N - 1> Inner;
  Level(const Writer &W, int Seed) : Value(Seed * N + 5), Inner(W, Seed) {}
  const Writer &report() const {
    const Writer &W = Inner.report();
    W[N] = Value;
    return W;
  }
};
template <> struct Level<0> {
  Writer Out;
  int Value;
  Level(const Writer &W, int Seed) : Out(W), Value(-Seed) {}
  const Writer &report() const {
    Out[0] = Value;
    return Out;
  }
};

void test(int Seed) {
  Seed += 10;
  sycl::queue Q;
  sycl::buffer<int> Results{sycl::range<1>(201)};
  Q.submit([&](sycl::handler &H) {
    Level<200> Tower(Writer(Results, H), Seed);
    H.single_task([=] { Tower.report(); });
  });
  sycl::host_accessor Got(Results);
  expect("bottom", Got[0], -Seed);
  for (int N = 1; N <= 200; ++N)
    expect("level", Got[N], Seed * N + 5);
}
} // namespace struct_200_deep

// The seed is 1, but no compiler can know that.
int main(int Argc, char **) {
  accessor_empty_and_placeholder::test(Argc);
  accessor_in_base_classes::test(Argc);
  accessor_in_std_containers::test(Argc);
  array_of_accessors::test(Argc);
  local_accessors_in_struct_array::test(Argc);
  struct_200_deep::test(Argc);
  return Failures != 0;
}
