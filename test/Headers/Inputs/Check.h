//===- Check.h - Assertions that work in kernels ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TEST_HEADERS_INPUTS_CHECK_H
#define SCYTHE_TEST_HEADERS_INPUTS_CHECK_H

#include <cstdio>
#include <sycl/sycl.hpp>

/// Records the line of a condition that does not hold.
struct Check {
  int *FailedLine;
  void operator()(bool Holds, int Line = __builtin_LINE()) const {
    if (!Holds)
      *FailedLine = Line;
  }
};

/// Keeps the optimiser from computing a test's result itself.
template <class T> T opaque(T Value) {
  volatile T Copy = Value;
  return Copy;
}

template <class Vector, class... Ts> bool holds(const Vector &V, Ts... Values) {
  int Index = 0;
  return V.size() == sizeof...(Ts) && ((V[Index++] == Values) && ...);
}

inline bool near(double Got, double Want, double Tolerance = 2e-6) {
  return sycl::fabs(Got - Want) <= Tolerance * sycl::fabs(Want);
}

/// Owns a queue, and ends the program at the first failed check.
class Fixture {
public:
  sycl::queue Queue;

  template <class T> T *allocate(std::size_t Count, T Value = {}) {
    T *Memory = sycl::malloc_shared<T>(Count, Queue);
    std::uninitialized_fill_n(Memory, Count, Value);
    Owned.push_back(Memory);
    return Memory;
  }

  template <class Test> void onHost(Test Run) {
    Run(Expect);
    report("the host");
  }
  template <class Test> void onHostAndDevice(Test Run) {
    onHost(Run);
    Queue.single_task([Run, Expect = Expect] { Run(Expect); }).wait();
    report("the device");
  }
  template <int Dims, class Test>
  void inEachWorkItem(sycl::nd_range<Dims> Range, Test Run) {
    Queue
        .parallel_for(Range,
                      [Run, Expect = Expect](sycl::nd_item<Dims> Item) {
                        Run(Item, Expect);
                      })
        .wait();
    report("the device");
  }

  ~Fixture() {
    for (void *Memory : Owned)
      sycl::free(Memory, Queue);
  }

private:
  void report(const char *Where) const {
    if (!*Expect.FailedLine)
      return;
    std::printf("line %d failed on %s\n", *Expect.FailedLine, Where);
    std::exit(1);
  }

  std::vector<void *> Owned;
  Check Expect = {allocate<int>(1)};
};

#endif // SCYTHE_TEST_HEADERS_INPUTS_CHECK_H
