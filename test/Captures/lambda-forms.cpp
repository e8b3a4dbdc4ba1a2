// Every way in which a lambda can capture by copy works.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <algorithm>
#include <new>
#include <sycl/sycl.hpp>
#include <tuple>
#include <utility>

// Values are not swapped when a device-only branch names the same captured
// variables in another order than the host branch.
namespace capture_order_differs_on_device {
// A right fold uses, and so captures, the last element of a pack first.
template <class... Ts> void folds(sycl::queue &Q, int *Out, Ts... Values) {
  Q.single_task([=] {
#ifdef __SYCL_DEVICE_ONLY__
     Out[0] = (Values - ...);
#else
     Out[0] = (... - Values);
#endif
   }).wait();
  [&, ... Copies = Values] {
    Q.single_task([=] {
#ifdef __SYCL_DEVICE_ONLY__
       Out[1] = (... - Copies);
#else
       Out[1] = (Copies - ...);
#endif
     }).wait();
  }();
}

void test(int Seed) {
  const int Scale = 3 * Seed, Shift = 500 * Seed;
  int Got[4] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Bo(Got, 4);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.parallel_for(sycl::range<1>(4), [=](sycl::id<1> I) {
        int &Result = Out[I];
#ifdef __SYCL_DEVICE_ONLY__
        Result = Scale * int(I[0]) + Shift;
#else
        Result = Shift + int(I[0]) * Scale;
#endif
      });
    });
  }
  for (int I = 0; I < 4; ++I)
    expect("value", Got[I], Scale * I + Shift);

  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(2, Q);
  folds(Q, Out, Shift, Scale);
  expect("right fold", Out[0], Shift - Scale);
  expect("left fold", Out[1], Shift - Scale);
  sycl::free(Out, Q);
}
} // namespace capture_order_differs_on_device

// Each instantiation gets the right values when if constexpr, odr-use of
// constants and a nullptr stand-in for an accessor change what is captured.
namespace captures_under_if_constexpr {
template <bool UseTable>
auto tableOrNull(sycl::buffer<int> &B, sycl::handler &H) {
  if constexpr (UseTable)
    return sycl::accessor(B, H, sycl::read_only);
  else
    return nullptr;
}

template <bool UseTable>
void run(sycl::queue &Q, sycl::buffer<int> &Tab, sycl::buffer<int> &Res,
         int N) {
  Q.submit([&](sycl::handler &H) {
    constexpr int Floor = 25; // bound to a reference below, so captured
    constexpr int Bump = 1;   // only read, so not captured
    const char Fallback = char(20 * N);
    const long long Gain = 2LL * N;
    auto Table = tableOrNull<UseTable>(Tab, H);
    sycl::accessor Out(Res, H, sycl::write_only);
    H.parallel_for(sycl::range<1>(2), [=](auto Item) {
      const int I = int(Item.get_linear_id());
      if constexpr (UseTable)
        Out[I] = std::max(Floor, int(Table[I] * Gain)) + Bump;
      else
        Out[2 + I] =
            std::max(Floor, Fallback * (I + 1)) + Bump + (Table == nullptr);
    });
  });
}

void test(int Seed) {
  int Table[2] = {4, 90}, Got[4] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Tab(Table, 2), Res(Got, 4);
    run<true>(Q, Tab, Res, Seed);
    run<false>(Q, Tab, Res, Seed);
  }
  for (int I = 0; I < 2; ++I) {
    expect("with table", Got[I], std::max(25, Table[I] * 2 * Seed) + 1);
    expect("without table", Got[2 + I], std::max(25, 20 * Seed * (I + 1)) + 2);
  }
}
} // namespace captures_under_if_constexpr

// Init-captures, captured packs (several closure members under one name, or
// none) and references captured by copy all reach the kernel.
namespace init_and_pack_captures {
using Writer = sycl::accessor<int, 1, sycl::access_mode::write>;
using Reader = sycl::accessor<int, 1, sycl::access_mode::read>;
struct Pair {
  char A;
  int B;
};
static int weigh(int V) { return V; }
static int weigh(const Pair &P) { return P.A * 100 + P.B; }
static int weigh(const Reader &R) { return R[0]; }

template <class... Ts>
void plain(sycl::handler &H, Writer Out, const int &First, const Ts &...Args) {
  H.single_task([=] {
    int N = First;
    ((Out[N++] = weigh(Args)), ...);
    Out[N] = 50 + int(sizeof...(Ts));
  });
}
template <class... Ts>
void moved(sycl::handler &H, Writer Out, int First, Ts... Args) {
  H.single_task(
      [Sink = std::move(Out), First = First + 1, ... Items = std::move(Args)] {
        int N = First;
        ((Sink[N++] = -weigh(Items)), ...);
      });
}

void test(int Seed) {
  int Cell = 9 * Seed, Got[8] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Bi(&Cell, 1), Bo(Got, 8);
    const Pair Pair{char(Seed), 3 * Seed};
    Q.submit([&](sycl::handler &H) {
      plain(H, Writer(Bo, H), 0, short(7 * Seed), Reader(Bi, H), Pair);
    });
    Q.submit([&](sycl::handler &H) { plain(H, Writer(Bo, H), 4); });
    Q.submit([&](sycl::handler &H) {
      moved(H, Writer(Bo, H), 4, Pair, char(5 * Seed), Reader(Bi, H));
    });
  }
  const int Want[8] = {7 * Seed, 9 * Seed,    103 * Seed, 53,
                       50,       -103 * Seed, -5 * Seed,  -9 * Seed};
  for (int I = 0; I < 8; ++I)
    expect("slot", Got[I], Want[I]);
}
} // namespace init_and_pack_captures

// [*this] gives the kernel a snapshot of the whole object, with its base,
// private array and accessor.
namespace star_this_copy {
struct Shifted {
  int Offset;
};
class Polynomial : Shifted {
  int Terms[3];
  sycl::accessor<int, 1, sycl::access_mode::write> Out;
  int at(int X) const {
    return (Terms[2] * X + Terms[1]) * X + Terms[0] + Offset;
  }

public:
  Polynomial(sycl::buffer<int> &B, int N)
      : Shifted{1000 * N}, Terms{N, N + 1, N + 2}, Out(B) {}
  void tabulate(sycl::handler &H, int Start) {
    H.require(Out);
    auto Kernel = [*this, Start](sycl::id<1> I) {
      Out[I] = at(Start + int(I[0]));
    };
    Terms[1] = Offset = -1; // too late to be seen
    H.parallel_for(sycl::range<1>(4), Kernel);
  }
};

void test(int Seed) {
  int Got[4] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Bo(Got, 4);
    Polynomial P(Bo, Seed);
    Q.submit([&](sycl::handler &H) { P.tabulate(H, 2 * Seed); });
  }
  for (int I = 0; I < 4; ++I) {
    const int X = 2 * Seed + I;
    expect("value", Got[I], (Seed + 2) * X * X + (Seed + 1) * X + 1001 * Seed);
  }
}
} // namespace star_this_copy

// Structured bindings to struct members, array elements and tuple elements (an
// accessor among them) are captured by copy.
namespace structured_bindings {
struct Shape {
  char Rank;
  int Sides[2];
};

void test(int Seed) {
  int Got[6] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Bo(Got, 6);
    Q.submit([&](sycl::handler &H) {
      Shape Shape{char(Seed), {1 + Seed, 2 + Seed}};
      short Bounds[2] = {short(3 + Seed), short(4 + Seed)};
      auto &[rank, sides] = Shape;
      auto [low, high] = Bounds;
      auto [out, extra] =
          std::make_tuple(sycl::accessor(Bo, H, sycl::write_only), 5LL + Seed);
      H.single_task([=] {
        out[0] = rank, out[1] = sides[0], out[2] = sides[1];
        out[3] = low, out[4] = high, out[5] = int(extra);
      });
    });
  }
  for (int K = 0; K < 6; ++K)
    expect("leaf", Got[K], K + Seed);
}
} // namespace structured_bindings

// Recursion, throw and function pointers are accepted in constant evaluation
// and discarded statements, as are placement new and constant globals.
namespace restrictions_waived_at_compile_time {
constexpr int gcd(int A, int B) {
  if (A < 0)
    throw "negative";
  return B == 0 ? A : gcd(B, A % B);
}
constexpr int apply(int (*F)(int, int), int A, int B) { return F(A, B); }
const int Primes[4] = {2, 3, 5, 7};
int HostCalls = 0;

template <bool OnHost> int pick(int I) {
  if constexpr (OnHost) {
    ++HostCalls;
    return *new int(gcd(I, 6));
  } else {
    return Primes[I];
  }
}

void test(int Seed) {
  int Got[4] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> Bo(Got, 4);
    Q.submit([&](sycl::handler &H) {
      sycl::accessor Out(Bo, H, sycl::write_only);
      H.parallel_for(sycl::range<1>(4), [=](sycl::id<1> I) {
        constexpr int Six = apply(gcd, 54, 24);
        alignas(int) unsigned char Room[sizeof(int) * gcd(9, 6)];
        const int *Value = new (Room) int(pick<false>(int(I[0])) * Six + Seed);
        Out[I] = *Value;
      });
    });
  }
  for (int I = 0; I < 4; ++I)
    expect("value", Got[I], Primes[I] * 6 + Seed);
}
} // namespace restrictions_waived_at_compile_time

// The seed is 1, but no compiler can know that.
int main(int Argc, char **) {
  capture_order_differs_on_device::test(Argc);
  captures_under_if_constexpr::test(Argc);
  init_and_pack_captures::test(Argc);
  star_this_copy::test(Argc);
  structured_bindings::test(Argc);
  restrictions_waived_at_compile_time::test(Argc);
  return Failures != 0;
}
