//===- launch.cpp - Launch cost -------------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Cost of launching one kernel on the default SYCL device. launch.cu is the
/// CUDA twin of some figures. Usage: launch [NAME...]
//===----------------------------------------------------------------------===//

#include "harness.h"

#include <sycl/sycl.hpp>

#include <new>

using namespace bench;

namespace {

constexpr int Kernels = 10000, GraphKernels = 100;
constexpr int Repeats = 9;
constexpr int Batches = WarmUps + Repeats;

/// A device integer that starts at zero.
class Counter {
public:
  explicit Counter(sycl::queue &Queue)
      : Q(Queue), Data(sycl::malloc_device<int>(1, Queue)) {
    if (!Data)
      throw std::bad_alloc();
    Q.memset(Data, 0, sizeof(int)).wait();
  }
  Counter(const Counter &) = delete;
  Counter &operator=(const Counter &) = delete;
  ~Counter() { sycl::free(Data, Q); }

  int *get() const { return Data; }
  int value() const {
    int Host = 0;
    Q.copy(Data, &Host, 1).wait();
    return Host;
  }

private:
  sycl::queue &Q;
  int *Data;
};

sycl::queue inOrderQueue() {
  return sycl::queue{sycl::property::queue::in_order()};
}

template <typename Fn> double secondsPerKernel(Fn Batch) {
  return medianSeconds(Repeats, Batch) / Kernels;
}

/// Empty kernels leave no trace, so the last of each batch counts the batch.
template <bool WaitForEach> Result emptyKernels() {
  sycl::queue Q = inOrderQueue();
  const Counter Done(Q);
  int *Count = Done.get();
  const double Seconds = secondsPerKernel([&] {
    for (int I = 1; I < Kernels; ++I) {
      Q.single_task([] {});
      if constexpr (WaitForEach)
        Q.wait();
    }
    Q.single_task([=] { ++*Count; });
    Q.wait_and_throw();
  });
  return {Seconds, Done.value() == Batches};
}

Result bufferChain() {
  sycl::queue Q;
  sycl::buffer<int, 1> Count{sycl::range<1>(1)};
  sycl::host_accessor{Count}[0] = 0;
  const double Seconds = secondsPerKernel([&] {
    for (int I = 0; I < Kernels; ++I)
      Q.submit([&](sycl::handler &H) {
        sycl::accessor Value(Count, H, sycl::read_write);
        H.single_task([=] { ++Value[0]; });
      });
    Q.wait_and_throw();
  });
  return {Seconds, sycl::host_accessor{Count}[0] == Batches * Kernels};
}

Result eventChain() {
  sycl::queue Q;
  const Counter Done(Q);
  int *Count = Done.get();
  const double Seconds = secondsPerKernel([&] {
    sycl::event Last;
    for (int I = 0; I < Kernels; ++I)
      Last = Q.submit([&](sycl::handler &H) {
        H.depends_on(Last);
        H.single_task([=] { ++*Count; });
      });
    Last.wait_and_throw();
  });
  return {Seconds, Done.value() == Batches * Kernels};
}

/// One pointer and 31 scalars, all of which change from launch to launch.
Result captures32() {
  sycl::queue Q = inOrderQueue();
  const Counter Done(Q);
  int *Count = Done.get();
  const double Seconds = secondsPerKernel([&] {
    for (int I = 0; I < Kernels; ++I) {
      const int A0 = I, A1 = I + 1, A2 = I + 2, A3 = I + 3, A4 = I + 4,
                A5 = I + 5, A6 = I + 6, A7 = I + 7, A8 = I + 8, A9 = I + 9,
                A10 = I + 10;
      const float B0 = A0, B1 = A1, B2 = A2, B3 = A3, B4 = A4, B5 = A5, B6 = A6,
                  B7 = A7, B8 = A8, B9 = A9;
      const long C0 = A0, C1 = A1, C2 = A2, C3 = A3, C4 = A4, C5 = A5, C6 = A6,
                 C7 = A7, C8 = A8, C9 = A9;
      Q.single_task([=] {
        const int A = A0 + A1 + A2 + A3 + A4 + A5 + A6 + A7 + A8 + A9;
        const float B = B0 + B1 + B2 + B3 + B4 + B5 + B6 + B7 + B8 + B9;
        const long C = C0 + C1 + C2 + C3 + C4 + C5 + C6 + C7 + C8 + C9;
        const int Want = 10 * (*Count % Kernels) + 45;
        *Count += A == Want && static_cast<int>(B) == Want && C == Want &&
                  A10 == A0 + 10;
      });
    }
    Q.wait_and_throw();
  });
  return {Seconds, Done.value() == Batches * Kernels};
}

/// A recorded chain of small kernels, launched again and again.
Result graphReplay() {
  sycl::queue Q = inOrderQueue();
  const Counter Done(Q);
  int *Count = Done.get();
  sycl::ext::oneapi::experimental::command_graph Graph(Q.get_context(),
                                                       Q.get_device());
  Graph.begin_recording(Q);
  for (int I = 0; I < GraphKernels; ++I)
    Q.single_task([=] { ++*Count; });
  Graph.end_recording();
  const auto Executable = Graph.finalize();
  const double Seconds = secondsPerKernel([&] {
    for (int I = 0; I < Kernels / GraphKernels; ++I)
      Q.ext_oneapi_graph(Executable);
    Q.wait_and_throw();
  });
  return {Seconds, Done.value() == Batches * Kernels};
}

} // namespace

int main(int Argc, char **Argv) {
  std::fprintf(stderr, "device: %s\n",
               sycl::device().get_info<sycl::info::device::name>().c_str());
  Suite All(Argc, Argv, Unit::Microseconds);
  All.run("empty_in_order", emptyKernels<false>);
  All.run("round_trip", emptyKernels<true>);
  All.run("buffer_chain", bufferChain);
  All.run("event_chain", eventChain);
  All.run("captures_32", captures32);
  if (sycl::device().has(sycl::aspect::ext_oneapi_limited_graph))
    All.run("graph_replay", graphReplay);
  return All.exitCode();
}
