// Operations and types that no device has compute the same values as on the host.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -O0 -g %s -o %t && %each_device %t

// The SPIR-V is valid, and the translator reads it back.
// RUN: %clangxx -fsycl -fsycl-targets=spir64 -fsycl-device-only -O2 %s -o %t.spv
// RUN: spirv-val %t.spv
// RUN: %if llvm-spirv %{ %translator -r %t.spv -o - | llvm-dis | grep 'define spir_kernel' %}

// The translator's own output runs too.
// RUN: %if llvm-spirv && opencl %{ %clangxx -fsycl -fno-sycl-use-spirv-backend-for-spirv-gen -O2 %s -o %t && %on_opencl %t %}
#include <cstdio>
#include <cstring>
#include <random>
#include <sycl/sycl.hpp>

using Word = unsigned long;

struct Digest {
  Word Hash = 1;
  void operator<<(Word Bits) { Hash = (Hash ^ Hash >> 31 ^ Bits) * 1000003; }
  template <class T> void add(T Value) {
    *this << Word(Value);
    if constexpr (sizeof(T) > sizeof(Word))
      *this << Word(Value >> 64);
  }
};

template <class T, int Bits> Word integers(const Word *In) {
  using Pair = unsigned _BitInt(128);
  const T X = T(Pair(In[0]) << 64 | In[1]), Y = T(Pair(In[2]) << 64 | In[3]);
  const int Shift = In[3] % Bits;
  Digest Sum;
  for (T Value :
       {T(X / 4 + Y / 4), T(X / 4 - Y / 4), T(X ^ Y), T(X >> Shift),
        T(Pair(X) << Shift), T(Pair(X) * Pair(Y)), T(X / (Y >> Shift | 2)),
        T(X % (Y >> Shift | 2)), T(float(X / 4)), T(double(X / 4 >> Shift))})
    Sum.add(Value);
  Sum << (X < Y) + 2 * (X == Y) + 4 * (X / 2 >= X);
  return Sum.Hash;
}

Word builtins(const Word *In) {
  Digest Sum;
  long Product;
  int Difference;
  Sum << __builtin_mul_overflow(long(In[0]), long(In[1]) >> 40, &Product);
  Sum << __builtin_sub_overflow(int(In[0]), int(In[1]), &Difference);
  Sum << Product + Word(Difference);
  Sum << __builtin_elementwise_add_sat(int(In[0]), int(In[1]));
  Sum << __builtin_elementwise_sub_sat(In[2], In[3]);
  Sum << __builtin_rotateleft64(In[0], In[1]);
  Sum << __builtin_bswap64(In[2]) + __builtin_bitreverse16(In[3]);
  Sum << __builtin_clzl(In[0] | 1) + 64 * __builtin_popcountl(In[1]);
  const auto Real = sycl::bit_cast<float>(unsigned(In[0] << 23));
  Sum << __builtin_fpclassify(0, 1, 2, 3, 4, Real);
  Sum << __builtin_isfpclass(Real, 0x8);
  return Sum.Hash;
}

using Lanes = unsigned short __attribute__((ext_vector_type(4)));
[[gnu::noinline]] Lanes mixed(Lanes X, Lanes Y) {
  return X.wzyx * Y + (X >> 3);
}

Word vectors(const Word *In) {
  Lanes X = mixed(sycl::bit_cast<Lanes>(In[0]), sycl::bit_cast<Lanes>(In[1]));
  X[In[2] % 4] = __builtin_reduce_max(X);
  return sycl::bit_cast<Word>(X) + X[In[3] % 4];
}

struct Shape {
  virtual int sides() const { return 0; }
  unsigned Low : 7, High : 17;
  char Name[21];
};
[[gnu::noinline]] Shape renamed(Shape Copy, const char *Name) {
  std::memcpy(Copy.Name, Name, std::strlen(Name));
  return Copy;
}

Word memory(const Word *In) {
  static const char *const Names[] = {"square", "kite", "trapezium"};
  Shape Old;
  Old.Low = In[0], Old.High = In[1];
  std::memset(Old.Name, int(In[2]), sizeof(Old.Name));
  Shape New = renamed(Old, Names[In[3] % 3]);
  std::memmove(New.Name + In[0] % 4, New.Name + In[1] % 4, In[2] % 16);
  Digest Sum;
  for (char Letter : New.Name)
    Sum << Letter;
  Sum << New.Low + New.High + Old.Name[0];
  return Sum.Hash;
}

/// A loop with several entries.
Word jumps(const Word *In) {
  Word Value = In[0];
  int Rounds = 5;
  switch (In[1] % 3) {
    do {
    case 0:
      Value *= 3;
      [[fallthrough]];
    case 1:
      Value ^= Value >> 7;
      [[fallthrough]];
    default:
      ++Value;
    } while (--Rounds);
  }
  return Value;
}

constexpr int Functions = 8;
std::array<Word, Functions> evaluate(const Word *In) {
  return {integers<_BitInt(128), 128>(In),
          integers<unsigned _BitInt(128), 128>(In),
          integers<_BitInt(100), 100>(In),
          integers<_BitInt(37), 37>(In),
          builtins(In),
          vectors(In),
          memory(In),
          jumps(In)};
}

int main() {
  constexpr int Samples = 512;
  sycl::queue Queue;
  auto *In = sycl::malloc_shared<Word>(Samples + 3, Queue);
  auto *Out = sycl::malloc_shared<std::array<Word, Functions>>(Samples, Queue);
  std::mt19937_64 Dice;
  for (int I = 0; I < Samples + 3; ++I)
    In[I] = long(Dice()) >> (I % 3 ? 0 : Dice() % 64);
  Queue.parallel_for(Samples, [=](auto I) { Out[I] = evaluate(In + I); })
      .wait();

  int Failures = 0;
  for (int I = 0; I < Samples; ++I)
    for (int F = 0; F < Functions; ++F)
      if (Out[I][F] != evaluate(In + I)[F] && ++Failures < 10)
        std::printf("function %d differs on sample %d\n", F, I);
  sycl::free(In, Queue);
  sycl::free(Out, Queue);
  return Failures != 0;
}
