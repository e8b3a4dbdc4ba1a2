//===- formulas.cpp - A kernel in ordinary C++ ----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// It builds formulas, evaluates them by recursive virtual calls, and sorts
/// them.
//===----------------------------------------------------------------------===//

#include <algorithm>
#include <cstdio>
#include <sycl/sycl.hpp>

struct Formula {
  virtual float at(float x) const = 0;
};
struct X : Formula {
  float at(float x) const override { return x; }
};
template <class Operator> struct Binary : Formula {
  Binary(const Formula &left, const Formula &right)
      : left(&left), right(&right) {}
  float at(float x) const override {
    return Operator()(left->at(x), right->at(x));
  }
  const Formula *left, *right;
};
using Sum = Binary<std::plus<>>;
using Product = Binary<std::multiplies<>>;

int main() {
  constexpr int count = 5;
  sycl::queue queue;
  float *median = sycl::malloc_shared<float>(count, queue);
  queue.parallel_for(count, [=](sycl::id<1> i) {
    const X x;
    const Sum twice(x, x);
    const Product square(x, x), cube(square, x);
    const Formula *all[] = {&twice, &square, &cube};
    std::sort(all, all + 3,
              [=](auto a, auto b) { return a->at(i) < b->at(i); });
    median[i] = all[1]->at(i);
  });
  queue.wait();
  for (int i = 0; i < count; ++i)
    std::printf("%g\n", median[i]);
  sycl::free(median, queue);
}
