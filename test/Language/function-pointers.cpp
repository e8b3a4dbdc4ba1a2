// A kernel calls through the pointers that device code makes.
// RUN: %clangxx -fsycl -std=c++20 -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -g %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O2 -fsycl-targets=%gpus_with_math %s -o %t
#include "Inputs/same-on-host.h"

#include <cctype>
#include <functional>

static int twice(int X) { return 2 * X; }
static int square(int X) noexcept { return X * X; }
template <int N> int plus(int X) { return X + N; }
using Operation = int (*)(int);
constexpr Operation Table[] = {twice, square, plus<3>, plus<-7>};
struct Named {
  char Letter;
  Operation Run;
};
static const Named Menu[] = {{'t', twice}, {'p', [](int X) { return X - 1; }}};
static const Named *const Menus[] = {Menu, Menu + 1};

[[gnu::noinline]] static int apply(int (&Function)(int), int X) {
  return Function(X);
}
[[gnu::noinline]] static Operation pick(int I) {
  return I % 2 ? plus<100> : twice;
}
static int collatz(int X);
static int step(int X) { return X == 1 ? 0 : 1 + apply(collatz, X); }
static int collatz(int X) {
  return (X < 40 ? step : twice)(X % 2 ? 3 * X + 1 : X / 2);
}

struct Large {
  long Values[6];
};
static Large reversed(Large L, signed char Sign) {
  std::swap(L.Values[0], L.Values[5]);
  L.Values[1] *= Sign;
  return L;
}
static Large kept(Large L, signed char) { return L; }

struct Padding {
  int Unused = 1;
};
struct Counter {
  int add(int X) const { return Start + X; }
  int times(int X) const { return Start * X; }
  static int negate(int X) { return -X; }
  int Start;
};
struct Shifted : Padding, Counter {};

int main() {
  sameOnHost([](int I, Log &Out) {
    Out(Table[I % 4](I));
    constexpr Operation Local[] = {plus<1>, plus<2>};
    Out(Local[I % 2](I));
    Out(Menus[I % 2]->Run(I));
    Out(apply(I % 3 ? twice : Counter::negate, I));
    Out(pick(I)(I));
    Out(pick(I) == twice);
    Out(pick(I) != nullptr);
    Out(step(I + 1));
    Operation Generic = [](auto X) { return X / 2; };
    Out((I % 2 ? Generic : square)(I));
    void *volatile Erased = reinterpret_cast<void *>(pick(I));
    Out(reinterpret_cast<Operation>(Erased)(5));

    const Large Given = {{1, I, 3, 4, 5, 6}};
    Out.all((I % 2 ? reversed : kept)(Given, -2).Values);
    Out.all(Given.Values);

    Shifted Object;
    Object.Start = I;
    int (Shifted::*Member)(int) const = I % 2 ? &Counter::add : &Counter::times;
    Out((Object.*Member)(3));
    Out((Object.*&Counter::times)(7));
    Out(std::invoke(Member, &Object, 4));
    Out(std::mem_fn(&Counter::add)(Object, 5));
    Out(std::bind(pick(I), std::placeholders::_1)(6));

    double (*const Math[])(double) = {::sin, ::sqrt, ::fabs, ::floor};
    Out(Math[I % 4](I * 0.7));
    Out((I % 2 ? ::toupper : ::tolower)('a' + I));
  });

  // One kernel stores a pointer, and another calls it.
  sycl::queue Q;
  auto *Stored = sycl::malloc_device<Operation>(1, Q);
  int *Result = sycl::malloc_shared<int>(1, Q);
  Q.single_task([=] { *Stored = plus<40>; }).wait();
  Q.single_task([=] { *Result = (*Stored)(2); }).wait();
  return Differences || *Result != 42;
}
