// The engines and distributions of <random> draw the host's numbers in a kernel.
// RUN: %clangxx -fsycl -std=c++20 -O2 -w %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -std=c++20 -O0 -w -fsycl-targets=native_cpu %s -o %t && %on_cpu %t
#include "Inputs/same-on-host.h"

#include <bit>
#include <random>

template <class Engine>
void draw(int I, Log &Out, int Line = __builtin_LINE()) {
  Engine Source(I + 1);
  Source.discard(I);
  Out(Source(), Line);
  // To the bit.
  Out(std::bit_cast<int>(std::generate_canonical<float, 99>(Source)), Line);
  Out(std::bit_cast<long>(std::generate_canonical<double, 53>(Source)), Line);
}
template <int Bits>
using Narrow =
    std::independent_bits_engine<std::minstd_rand, Bits, unsigned long>;

int main() {
  sameOnHost([](int I, Log &Out) {
    draw<std::minstd_rand0>(I, Out);
    draw<std::minstd_rand>(I, Out);
    draw<std::mt19937>(I, Out);
    draw<std::mt19937_64>(I, Out);
    draw<std::ranlux24_base>(I, Out);
    draw<std::ranlux48_base>(I, Out);
    draw<std::ranlux24>(I, Out);
    draw<std::ranlux48>(I, Out);
    draw<std::knuth_b>(I, Out);
    draw<std::default_random_engine>(I, Out);
  });
  sameOnHost([](int I, Log &Out) {
    draw<Narrow<7>>(I, Out);
    draw<Narrow<14>>(I, Out);
    draw<Narrow<25>>(I, Out);
    draw<Narrow<28>>(I, Out);
    draw<Narrow<53>>(I, Out);
  });
  sameOnHost([](int I, Log &Out) {
    std::minstd_rand Source(I * 7919 + 1);
    Out(std::uniform_int_distribution<int>(-5, 1000)(Source));
    Out(std::uniform_int_distribution<long>(0, 1L << 50)(Source));
    Out(std::uniform_real_distribution<float>(1, 3)(Source));
    Out(std::uniform_real_distribution<double>(1, 3)(Source));
    Out(std::bernoulli_distribution(0.3)(Source));
    Out(std::binomial_distribution<>(200, 0.4)(Source));
    Out(std::negative_binomial_distribution<>(5, 0.4)(Source));
    Out(std::geometric_distribution<>(0.2)(Source));
    Out(std::poisson_distribution<>(4 + I)(Source));
    Out(std::exponential_distribution<>(2)(Source));
    Out(std::gamma_distribution<>(2, 3)(Source));
    Out(std::weibull_distribution<>(2, 3)(Source));
    Out(std::extreme_value_distribution<>(2, 3)(Source));
    Out(std::normal_distribution<float>(2, 3)(Source));
    Out(std::normal_distribution<double>(2, 3)(Source));
    Out(std::lognormal_distribution<>(0, 1)(Source));
    Out(std::chi_squared_distribution<>(3)(Source));
    Out(std::cauchy_distribution<>(0, 1)(Source));
    Out(std::fisher_f_distribution<>(3, 4)(Source));
    Out(std::student_t_distribution<>(3)(Source));
  });
  return Differences;
}
