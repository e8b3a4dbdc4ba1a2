// Every kind of copyable value can be captured.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <sycl/sycl.hpp>
#include <tuple>
#include <utility>
#include <variant>
#include <vector>

// Directly captured bool, enum, character, size and nullptr_t values arrive
// intact although OpenCL has no such parameter types.
namespace scalar_kinds {
enum class ToggleKind : bool { Off, On };
enum class WideKind : long long { Base = 1LL << 40 };
enum LooseKind { Lowest = -100, Highest = 100 };

void test(int Seed) {
  const bool Yes = Seed > 0, No = Seed < 0, Flags[3] = {Yes, No, Yes};
  const ToggleKind Toggle = ToggleKind(Yes);
  const WideKind Wide = WideKind((1LL << 40) + Seed);
  const LooseKind Loose = LooseKind(-50 - Seed);
  const std::byte Byte = std::byte(200 + Seed);
  const signed char Negative = (signed char)(-100 - Seed);
  const wchar_t Letter = wchar_t(0x3B0 + Seed);
  const char16_t Unit = char16_t(0xFF00 + Seed);
  const std::size_t Size = std::size_t(3000000000u) + Seed;
  std::nullptr_t None = nullptr;

  long long Got[12] = {};
  {
    sycl::queue Q;
    sycl::buffer<long long> Bo(Got, 12);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.single_task([Yes, None, No, Toggle, Wide, Flags, Loose, Byte, Negative,
                     Letter, Unit, Size, Out] {
        const int *P = None;
        Out[0] = Yes, Out[1] = 5 + No, Out[2] = Toggle == ToggleKind::On,
        Out[3] = (long long)Wide;
        Out[4] = Flags[0] + 2 * Flags[1] + 4 * Flags[2], Out[5] = Loose,
        Out[6] = int(Byte), Out[7] = Negative;
        Out[8] = Letter, Out[9] = Unit, Out[10] = (long long)Size,
        Out[11] = P == nullptr;
      });
    });
  }
  const char *Names[12] = {"yes",    "no",    "toggle", "wide",
                           "flags",  "loose", "byte",   "negative",
                           "letter", "unit",  "size",   "none"};
  const long long Want[12] = {1,
                              5,
                              1,
                              (1LL << 40) + Seed,
                              5,
                              -50 - Seed,
                              200 + Seed,
                              -100 - Seed,
                              0x3B0 + Seed,
                              0xFF00 + Seed,
                              3000000000LL + Seed,
                              1};
  for (int I = 0; I < 12; ++I)
    expect(Names[I], Got[I], Want[I]);
}
} // namespace scalar_kinds

// Host, function and incomplete-type pointers are legal captures whose values
// survive as long as the kernel neither dereferences nor calls them.
namespace host_pointers_carried {
struct Opaque;
struct Node {
  const Node *Next;
  int (*Callback)(int);
  Opaque *Handle;
  int Weight;
};
static int hostOnly(int X) { return std::printf("%d\n", X); }
template <class T> long long bits(T P) {
  return (long long)reinterpret_cast<std::uintptr_t>(P);
}

void test(int Seed) {
  char *Argv[1] = {};
  Node Node{nullptr, Seed > 0 ? hostOnly : nullptr,
            reinterpret_cast<Opaque *>(Argv), 12 * Seed};
  Node.Next = &Node;
  const void *Stack = &Seed;
  const int *Absent = Seed > 0 ? nullptr : &Seed;
  long long Got[6] = {};
  {
    sycl::queue Q;
    sycl::buffer<long long> Bo(Got, 6);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.single_task([=] {
        Out[0] = bits(Node.Next), Out[1] = bits(Node.Callback),
        Out[2] = bits(Node.Handle);
        Out[3] = Node.Weight, Out[4] = bits(Stack), Out[5] = Absent == nullptr;
      });
    });
  }
  expect("next", Got[0], bits(&Node));
  expect("callback", Got[1], bits(&hostOnly));
  expect("handle", Got[2], bits(Argv));
  expect("weight", Got[3], 12 * Seed);
  expect("stack", Got[4], bits(&Seed));
  expect("null", Got[5], 1);
}
} // namespace host_pointers_carried

// Captured pointers to data members, null included, select the same member on
// the device as on the host.
namespace pointer_to_member {
struct Body {
  char Kind;
  int Mass;
  int Charge;
};
struct Ion : Body {
  int Spin;
};
struct Query {
  char Tag;
  int Ion::*Fields[2];
};

void test(int Seed) {
  const Ion Ion{{char(Seed), 10 + Seed, 20 + Seed}, 30 + Seed};
  int Body::*Chosen = Seed > 0 ? &Body::Charge : &Body::Mass;
  char Body::*AtZero = Seed > 0 ? &Body::Kind : nullptr;
  int Body::*Unset = Seed > 0 ? nullptr : &Body::Mass;
  const Query Query{char(40 + Seed),
                    {Seed > 0 ? &Ion::Spin : nullptr, &Ion::Mass}};
  int Got[6] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Bo(Got, 6);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.single_task([=] {
        Out[0] = Ion.*Chosen, Out[1] = AtZero ? Ion.*AtZero : -1,
        Out[2] = Unset == nullptr;
        Out[3] = Ion.*Query.Fields[0], Out[4] = Ion.*Query.Fields[1],
        Out[5] = Query.Tag;
      });
    });
  }
  expect("chosen", Got[0], 20 + Seed);
  expect("member at offset zero", Got[1], Seed);
  expect("null", Got[2], 1);
  expect("derived member", Got[3], 30 + Seed);
  expect("base member", Got[4], 10 + Seed);
  expect("tag", Got[5], 40 + Seed);
}
} // namespace pointer_to_member

// The library types that the spec lists as implicitly device copyable can be
// captured, also nested in one another.
namespace std_vocabulary_types {
void test(int Seed) {
  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(10, Q);
  char *Text = sycl::malloc_shared<char>(16, Q);
  for (int I = 0; I < 16; ++I)
    Text[I] = char(I + Seed);
  // Leaf number k holds k + Seed.
  const std::tuple<char, std::tuple<>, std::pair<short, long long>> Nested{
      char(Seed), {}, {short(1 + Seed), 2LL + Seed}};
  const std::array<std::optional<int>, 2> Maybe{3 + Seed, std::nullopt};
  const std::variant<char, float> Either = 5.f + Seed;
  const std::array<int, 0> Nothing{};
  const std::string_view Word(Text + 6, 7 + Seed);
  const sycl::span<char> Tail(Text + 8, 1 + Seed);
  const int Four = 4 + Seed;

  Q.single_task([=] {
     Out[0] = std::get<0>(Nested), Out[1] = std::get<2>(Nested).first,
     Out[2] = int(std::get<2>(Nested).second);
     Out[3] = Maybe[0].value_or(-1),
     Out[4] = Maybe[1].value_or(Four) + int(Nothing.size());
     const float *Real = std::get_if<float>(&Either);
     Out[5] = Real ? int(*Real) : -1;
     Out[6] = *Word.data(), Out[7] = int(Word.size());
     Out[8] = Tail[0], Out[9] = 8 + int(Tail.size());
   }).wait();

  for (int K = 0; K < 10; ++K)
    expect("leaf", Out[K], K + Seed);
  sycl::free(Out, Q);
  sycl::free(Text, Q);
}
} // namespace std_vocabulary_types

// vec (also with three elements), marray, half, id and range have the same
// layout on host and device, alone or in a struct.
namespace vec_marray_half_members {
struct Bundle {
  char Lead;
  sycl::vec<float, 3> Position;
  sycl::marray<short, 3> Counts;
  sycl::vec<unsigned char, 16> Mask;
  sycl::range<2> Extent;
  char Tail;
};
struct Halves {
  char Lead;
  sycl::half One;
  sycl::vec<sycl::half, 3> Three;
};

void test(int Seed) {
  // Leaf number k holds k + Seed.
  Bundle B{char(Seed),
           {1.f + Seed, 2.f + Seed, 3.f + Seed},
           {short(4 + Seed), short(5 + Seed), short(6 + Seed)},
           {},
           sycl::range<2>(23 + Seed, 24 + Seed),
           char(25 + Seed)};
  for (int I = 0; I < 16; ++I)
    B.Mask[I] = (unsigned char)(7 + I + Seed);
  const sycl::id<3> Corner(26 + Seed, 27 + Seed, 28 + Seed);
  const sycl::vec<int, 3> Loose(29 + Seed, 30 + Seed, 31 + Seed);
  auto Half = [&](int K) { return sycl::half(float(K + Seed)); };
  const Halves Hs{char(32 + Seed), Half(33), {Half(34), Half(35), Half(36)}};
  const sycl::half Alone = Half(37);

  sycl::queue Q;
  const bool Fp16 = Q.get_device().has(sycl::aspect::fp16);
  std::vector<int> Got(38, -1);
  {
    sycl::buffer<int> Bo(Got.data(), 38);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Out(Bo, H, sycl::read_write);
      H.single_task([=] {
        Out[0] = B.Lead, Out[23] = int(B.Extent[0]), Out[24] = int(B.Extent[1]),
        Out[25] = B.Tail;
        for (int I = 0; I < 16; ++I)
          Out[7 + I] = B.Mask[I];
        for (int I = 0; I < 3; ++I)
          Out[1 + I] = int(B.Position[I]), Out[4 + I] = B.Counts[I],
                  Out[26 + I] = int(Corner[I]), Out[29 + I] = Loose[I];
      });
    });
    if (Fp16)
      Q.submit([&](sycl::handler &H) {
        sycl::accessor Out(Bo, H, sycl::read_write);
        H.single_task([=] {
          Out[32] = Hs.Lead, Out[33] = int(float(Hs.One)),
          Out[37] = int(float(Alone));
          for (int I = 0; I < 3; ++I)
            Out[34 + I] = int(float(Hs.Three[I]));
        });
      });
  }
  for (int K = 0; K < (Fp16 ? 38 : 32); ++K)
    expect("leaf", Got[K], K + Seed);
}
} // namespace vec_marray_half_members

// The seed is 1, but no compiler can know that.
int main(int Argc, char **) {
  scalar_kinds::test(Argc);
  host_pointers_carried::test(Argc);
  pointer_to_member::test(Argc);
  std_vocabulary_types::test(Argc);
  vec_marray_half_members::test(Argc);
  return Failures != 0;
}
