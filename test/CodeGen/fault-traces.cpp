// A fault tells more at each debug level, through inlined and noinline calls, optimised or not.
// DEFINE: %{build} = %clangxx -fsycl -fsycl-kernel-exceptions %s -o %t
// DEFINE: %{run} = not %t 2>&1 | FileCheck %s --implicit-check-not=_Z --implicit-check-not=carried
// RUN: %{build} -O2 && %each_device '%{run} --implicit-check-not=Overdrawn'
// RUN: %{build} -O2 -g1 && %each_device '%{run} --check-prefixes=CHECK,WHAT,HINT'
// RUN: %{build} -O2 -g && %each_device '%{run} --check-prefixes=CHECK,WHAT,TRACE'
// RUN: %{build} -O0 -g && %each_device '%{run} --check-prefixes=CHECK,WHAT,TRACE'
#include <cstdio>
#include <sycl/sycl.hpp>

// CHECK: exception thrown during kernel execution on device
// WHAT-DAG: Overdrawn
// WHAT-DAG: work-item {{.*}}7
// HINT: -g2
struct Overdrawn {};

namespace bank {
inline int checked(int Balance) {
  if (Balance < 0)
    // TRACE: [1] bank::checked at {{.*}}fault-traces.cpp:[[@LINE+1]]
    throw Overdrawn();
  return Balance;
}

struct Account {
  int Balance;
  // TRACE-NEXT: [2] bank::Account::take at {{.*}}fault-traces.cpp:[[@LINE+1]]
  [[gnu::noinline]] void take(int Sum) { Balance = checked(Balance - Sum); }
};
} // namespace bank

int main() {
  sycl::queue Queue;
  Queue.parallel_for(8, [](sycl::id<1> Day) {
    bank::Account Savings{13};
    Savings.take(Day);
    // TRACE-NEXT: [3] {{.*}}(lambda) at {{.*}}fault-traces.cpp:[[@LINE+1]]
    Savings.take(Day);
  });
  Queue.wait();
  std::puts("carried on");
}
