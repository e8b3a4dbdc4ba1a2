// Captured classes keep their values however they are laid out.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <cstdint>
#include <cstring>
#include <sycl/sycl.hpp>

// Signed, unsigned, bool, unnamed and zero-width bit-fields keep their values
// in a struct that also holds an accessor.
namespace bit_fields_beside_accessor {
struct Header {
  unsigned Kind : 3;
  signed Delta : 7;
  unsigned : 4;
  bool Urgent : 1;
  unsigned Length : 17;
  sycl::accessor<long long, 1, sycl::access_mode::write> Out;
  unsigned Low : 5;
  unsigned : 0;
  unsigned long long Stamp : 41;
};

void test(int Seed) {
  const unsigned N = Seed;
  long long Got[6] = {};
  {
    sycl::queue Q;
    sycl::buffer<long long> Bo(Got, 6);
    Q.submit([&](sycl::handler &H) {
      Header Hd{4 + N,   -20 - Seed, Seed > 0,        100000 + N,
                {Bo, H}, 18 + N,     (1ULL << 40) + N};
      H.single_task([=] {
        Hd.Out[0] = Hd.Kind;
        Hd.Out[1] = Hd.Delta;
        Hd.Out[2] = Hd.Urgent;
        Hd.Out[3] = Hd.Length;
        Hd.Out[4] = Hd.Low;
        Hd.Out[5] = Hd.Stamp;
      });
    });
  }
  expect("kind", Got[0], 4 + N);
  expect("delta", Got[1], -20 - Seed);
  expect("urgent", Got[2], 1);
  expect("length", Got[3], 100000 + N);
  expect("low", Got[4], 18 + N);
  expect("stamp", Got[5], (1LL << 40) + N);
}
} // namespace bit_fields_beside_accessor

// Empty bases and [[no_unique_address]] members that share an address with real
// data do not overwrite it.
namespace empty_members_overlap {
struct Twice {
  int operator()(int X) const { return 2 * X; }
};
struct Negate {
  int operator()(int X) const { return -X; }
};
struct Tag {};
struct Plain : Tag {
  int First;
  [[no_unique_address]] Twice Twice;
  const int *Pointer;
};
struct WithAccessor : Tag {
  int First;
  [[no_unique_address]] Negate Negate;
  sycl::accessor<int, 1, sycl::access_mode::write> Out;
  [[no_unique_address]] Twice Twice;
  char Last;
};

void test(int Seed) {
  sycl::queue Q;
  int *Cell = sycl::malloc_shared<int>(1, Q), Got[4] = {};
  *Cell = 61 * Seed;
  {
    sycl::buffer<int> Bo(Got, 4);
    Q.submit([&](sycl::handler &H) {
      Plain P{{}, 0x1234 + Seed, {}, Cell};
      WithAccessor W{{}, 0x4321 + Seed, {}, {Bo, H}, {}, char(9 + Seed)};
      H.single_task([=] {
        W.Out[0] = P.Twice(P.First);
        W.Out[1] = *P.Pointer;
        W.Out[2] = W.Negate(W.First);
        W.Out[3] = W.Twice(W.Last);
      });
    });
  }
  expect("Plain::first", Got[0], 2 * (0x1234 + Seed));
  expect("Plain::pointer", Got[1], 61 * Seed);
  expect("WithAccessor::first", Got[2], -(0x4321 + Seed));
  expect("WithAccessor::last", Got[3], 2 * (9 + Seed));
  sycl::free(Cell, Q);
}
} // namespace empty_members_overlap

// Over-aligned captures and members keep their values and their alignment, also
// when a USM pointer is among them.
namespace over_aligned_struct {
struct alignas(128) Line {
  int Value;
};
struct Spread {
  char Lead;
  alignas(32) int Middle;
  const int *Pointer;
  alignas(64) short Last;
};

void test(int Seed) {
  sycl::queue Q;
  int *Cell = sycl::malloc_shared<int>(1, Q);
  long long *Out = sycl::malloc_shared<long long>(8, Q);
  *Cell = 55 * Seed;
  const char Before = char(3 + Seed);
  const Line Line{1000 + Seed};
  const Spread Spread{char(7 + Seed), 2000 + Seed, Cell, short(3000 + Seed)};
  Q.single_task([Before, Line, Spread, Out] {
     Out[0] = Before, Out[1] = Line.Value;
     Out[2] = Spread.Lead, Out[3] = Spread.Middle, Out[4] = *Spread.Pointer,
     Out[5] = Spread.Last;
     // The host does the modulo, so the optimizer cannot assume the answer.
     Out[6] = (long long)reinterpret_cast<std::uintptr_t>(&Line);
     Out[7] = (long long)reinterpret_cast<std::uintptr_t>(&Spread.Last);
   }).wait();
  expect("before", Out[0], 3 + Seed);
  expect("line", Out[1], 1000 + Seed);
  expect("lead", Out[2], 7 + Seed);
  expect("middle", Out[3], 2000 + Seed);
  expect("pointer", Out[4], 55 * Seed);
  expect("last", Out[5], 3000 + Seed);
  expect("address of line mod 128", Out[6] & 127, 0);
  expect("address of last mod 64", Out[7] & 63, 0);
  sycl::free(Cell, Q);
  sycl::free(Out, Q);
}
} // namespace over_aligned_struct

// Structs under #pragma pack keep misaligned integers and USM pointers intact.
namespace packed_struct_with_pointer {
#pragma pack(push, 1)
struct Wire {
  char Kind;
  const int *Payload;
  short Port;
  long long Stamp;
};
#pragma pack(pop)
static_assert(sizeof(Wire) == 11 + sizeof(void *));

void test(int Seed) {
  sycl::queue Q;
  int *Pool = sycl::malloc_shared<int>(3, Q);
  long long *Out = sycl::malloc_shared<long long>(12, Q);
  Wire Wires[3];
  for (int I = 0; I < 3; ++I) {
    Pool[I] = 800 + I + Seed;
    Wires[I] = {char(I + Seed), Pool + I, short(4000 + I + Seed),
                (9LL << 44) + I + Seed};
  }
  Q.parallel_for(sycl::range<1>(3), [=](sycl::id<1> At) {
     const Wire &W = Wires[At[0]];
     long long *O = Out + 4 * At[0];
     O[0] = W.Kind, O[1] = *W.Payload, O[2] = W.Port, O[3] = W.Stamp;
   }).wait();
  for (int I = 0; I < 3; ++I) {
    expect("kind", Out[4 * I], I + Seed);
    expect("payload", Out[4 * I + 1], 800 + I + Seed);
    expect("port", Out[4 * I + 2], 4000 + I + Seed);
    expect("stamp", Out[4 * I + 3], (9LL << 44) + I + Seed);
  }
  sycl::free(Pool, Q);
  sycl::free(Out, Q);
}
} // namespace packed_struct_with_pointer

// A class with a private base, private const members (an accessor among them)
// and no default constructor is captured without rerunning its initializers.
namespace private_and_const_members {
static int Tickets = 40;
class Serial {
  int Number = ++Tickets; // host-only initializer
protected:
  int serial() const { return Number; }
};
class Scaler : private Serial {
  const sycl::accessor<int, 1, sycl::access_mode::read_write> Data;
  const int Factor;
  const short Offsets[2];

public:
  Scaler() = delete;
  Scaler(sycl::buffer<int> &B, sycl::handler &H, int N)
      : Data(B, H), Factor(N + 2), Offsets{short(N * 100), short(N * 200)} {}
  void apply(std::size_t I) const {
    Data[I] = Data[I] * Factor + Offsets[I % 2] + serial();
  }
};

void test(int Seed) {
  int Data[4] = {1, 2, 3, 4};
  Tickets += Seed;
  {
    sycl::queue Q;
    sycl::buffer<int> B(Data, 4);
    Q.submit([&](sycl::handler &H) {
      const Scaler S(B, H, Seed);
      H.parallel_for(sycl::range<1>(4), [=](sycl::id<1> I) { S.apply(I[0]); });
    });
  }
  for (int I = 0; I < 4; ++I)
    expect("scaled", Data[I],
           (I + 1) * (Seed + 2) + Seed * 100 * (1 + I % 2) + 41 + Seed);
  expect("constructions", Tickets, 41 + Seed);
}
} // namespace private_and_const_members

// Captured unions keep whichever member is active, including a USM pointer and
// bytes that are padding in another member.
namespace unions_with_pointers {
union Slot {
  struct {
    char Small;
    long long Big;
  } Spaced; // has a hole where `bytes` has data
  unsigned char Bytes[16];
  const int *Pointer;
};

void test(int Seed) {
  sycl::queue Q;
  int *Target = sycl::malloc_shared<int>(1, Q);
  long long *Out = sycl::malloc_shared<long long>(19, Q);
  *Target = 4000 + Seed;
  Slot Raw, Slots[2];
  for (int I = 0; I < 16; ++I)
    Raw.Bytes[I] = (unsigned char)(9 * I + Seed);
  Slots[0].Pointer = Target;
  Slots[1].Spaced = {char(3 + Seed), (5LL << 40) + Seed};

  Q.single_task([=] {
     for (int I = 0; I < 16; ++I)
       Out[I] = Raw.Bytes[I];
     Out[16] = *Slots[0].Pointer;
     Out[17] = Slots[1].Spaced.Small;
     Out[18] = Slots[1].Spaced.Big;
   }).wait();

  for (int I = 0; I < 16; ++I)
    expect("bytes", Out[I], 9 * I + Seed);
  expect("pointer", Out[16], 4000 + Seed);
  expect("small", Out[17], 3 + Seed);
  expect("big", Out[18], (5LL << 40) + Seed);
  sycl::free(Target, Q);
  sycl::free(Out, Q);
}
} // namespace unions_with_pointers

// A struct with long double, __int128 and _BitInt members travels byte for byte
// when the kernel never computes with them.
namespace wide_members_carried {
struct Settings {
  char Lead;
  long double Tolerance;
  int Steps;
  __int128 Key;
  short Port;
  unsigned _BitInt(100) Token;
  char Tail;
};

void test(int Seed) {
  const Settings S{
      char(Seed),       1.0L / (2 + Seed),
      700 + Seed,       (__int128(Seed) << 100) + 9,
      short(80 + Seed), (static_cast<unsigned _BitInt(100)>(Seed) << 90) + 5u,
      char(60 + Seed)};
  unsigned char Bytes[sizeof(Settings)] = {};
  int Got[5] = {};
  {
    sycl::queue Q;
    sycl::buffer<unsigned char> Bb(Bytes, sizeof Bytes);
    sycl::buffer<int> Bo(Got, 5);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Raw(Bb, H, sycl::write_only);
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.single_task([=] {
        Out[0] = S.Lead, Out[1] = S.Steps, Out[2] = S.Port, Out[3] = S.Tail,
        Out[4] = sizeof S;
        for (std::size_t I = 0; I < sizeof S && I < Raw.size(); ++I)
          Raw[I] = reinterpret_cast<const unsigned char *>(&S)[I];
      });
    });
  }
  Settings Back;
  std::memcpy(&Back, Bytes, sizeof Back);
  expect("lead", Got[0], Seed);
  expect("steps", Got[1], 700 + Seed);
  expect("port", Got[2], 80 + Seed);
  expect("tail", Got[3], 60 + Seed);
  expect("size on the device", Got[4], sizeof S);
  expect("long double unchanged", Back.Tolerance == S.Tolerance, true);
  expect("__int128 unchanged", Back.Key == S.Key, true);
  expect("_BitInt unchanged", Back.Token == S.Token, true);
}
} // namespace wide_members_carried

// The seed is 1, but no compiler can know that.
int main(int Argc, char **) {
  bit_fields_beside_accessor::test(Argc);
  empty_members_overlap::test(Argc);
  over_aligned_struct::test(Argc);
  packed_struct_with_pointer::test(Argc);
  private_and_const_members::test(Argc);
  unions_with_pointers::test(Argc);
  wide_members_carried::test(Argc);
  return Failures != 0;
}
