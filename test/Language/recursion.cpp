// Each level of a recursion has its own variables, however it is entered.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -g %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O2 -fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a %s -o %t
#include "Inputs/same-on-host.h"

#include <array>
#include <variant>

static int fibonacci(int N) {
  return N < 2 ? N : fibonacci(N - 1) + fibonacci(N - 2);
}
static int ackermann(int M, int N) {
  return !M ? N + 1 : ackermann(M - 1, N ? ackermann(M, N - 1) : 1);
}
static int exactlyAtLimit(int N) {
  return N == 1 ? 1 : exactlyAtLimit(N - 1) * 3 % 1001 + N;
}

// One cycle with three result types and two ways in.
static double mean(long N, float Weight);
static void accumulate(int N, int &Sum);
static bool isRich(int N) {
  int Sum = 0;
  accumulate(N - 1, Sum);
  return Sum % 3 == 1;
}
static void accumulate(int N, int &Sum) {
  for (int I = 0; I < N; I += 2)
    Sum += int(mean(I, 0.5f)) + I;
}
static double mean(long N, float Weight) {
  return N && isRich(N) ? Weight * N : N + 1.0;
}

// A callee reads the variables of all its callers.
struct Link {
  const Link *Outer;
  alignas(64) char Digits[3];
};
static long walk(const Link *Outer, int N) {
  const Link Here = {Outer, {char(N), char(N * 2), char(N * 3)}};
  long Sum = reinterpret_cast<unsigned long>(Here.Digits) % 64;
  if (N)
    return walk(&Here, N - 1) * 2 + Here.Digits[N % 3] + Sum;
  for (const Link *At = &Here; At; At = At->Outer)
    Sum = Sum * 3 + At->Digits[Sum % 3];
  return Sum;
}

using Row = std::array<int, 9>;
static Row rotate(Row Values, int N) {
  if (N == 0)
    return Values;
  Values[N % 9] += Values[(N + 4) % 9];
  Row Inner = rotate(Values, N - 1);
  Inner[N % 7] ^= Values[N % 5];
  return Inner;
}

struct Tracer {
  ~Tracer() { *Trace = *Trace * 5 + Number; }
  unsigned *Trace, Number;
};
static void unwind(unsigned *__restrict Trace, unsigned N) {
  const Tracer Outer = {Trace, N};
  for (unsigned I = 0; I < N; ++I) {
    const Tracer Inner = {Trace, I};
    if (I == 3)
      return;
    unwind(Trace, I);
  }
}

static __int128 wide(__int128 X, sycl::float4 V, int N) {
  return N ? wide(X * 1000003, V * 2, N - 1) + X + int(V.z()) : X >> 9;
}
// One recursion inside another.
static int nested(int N) {
  return N ? nested(N / 2) * 2 + fibonacci(N % 9) : 1;
}

struct Sum;
using Tree = std::variant<int, const Sum *>;
struct Sum {
  Tree Left, Right;
};
static int valueOf(const Tree &Root) {
  struct Visitor {
    int operator()(int Leaf) const { return Leaf; }
    int operator()(const Sum *Node) const {
      return valueOf(Node->Left) * 2 + valueOf(Node->Right);
    }
  };
  return std::visit(Visitor(), Root);
}

int main() {
  sameOnHost([](int I, Log &Out) {
    Out(fibonacci(I % 15));
    Out(ackermann(I % 3, I % 7));
    Out(exactlyAtLimit(128 - I));
    Out(isRich(I % 11));
    Out(mean(I % 9, 2));
    Out(walk(nullptr, I % 12));
    Out.all(rotate({1, 2, 3, I, 5, 6, 7, 8, 9}, I % 10));
    unsigned Trace = 0;
    unwind(&Trace, I % 7);
    Out(Trace);
    Out(long(wide(I, sycl::float4(I), I % 5) >> 20));
    Out(nested(I));
    auto Factorial = [](auto Self, long N) -> long {
      return N ? N * Self(Self, N - 1) : 1;
    };
    Out(Factorial(Factorial, I % 20));
    const Sum Inner = {I, 2}, Outer = {&Inner, I % 2 ? Tree(&Inner) : Tree(7)};
    Out(valueOf(&Outer));
  });
  return Differences;
}
