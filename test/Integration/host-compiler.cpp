// g++ compiles the host code, though it numbers lambdas and orders captures its own way.
// RUN: %clangxx -fsycl -fsycl-host-compiler=g++ -fsycl-host-compiler-options=-DFROM_OPTIONS -Wall -c %s -o %t.o
// RUN: llvm-readelf -p .comment %t.o | grep GCC
// RUN: %clangxx -fsycl %t.o -o %t && %each_device %t
// RUN: not %clangxx -fsycl -fsycl-host-compiler=g++ -DDIFFER -c %s -o %t.o 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>

template <class... Ts> static void sum(sycl::queue &Q, int *Out, Ts... Values) {
  Q.single_task([=] { *Out = (Values + ...); }).wait();
}

struct Counter {
  int Step = 5;
  void add(sycl::queue &Q, int *Out) const {
    Q.parallel_for<class Add>(1, [Out, *this](auto) { *Out = Step; }).wait();
  }
};

int main(int Count, char **) {
  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(5, Q), Total = 0;
  char Small = char(Count);
  long Large = 100L * Count;
#ifdef FROM_OPTIONS
  [&] { std::fill_n(Out, 5, 0); }();
#endif
  Q.single_task([=] {
#if defined(__SYCL_DEVICE_ONLY__)
     Out[0] = int(Large - Small);
#elif defined(DIFFER)
     // CHECK: host-compiler.cpp:[[@LINE-4]]: the kernel captures 'Large' on the device, but not
     Out[0] = Small;
#else
     int Taken = Small;
     Out[0] = int(Large - Taken);
#endif
   }).wait();
  Q.single_task([=] { Out[1] = Small + 1; }).wait();
  sum(Q, Out + 2, Small, 2L);
  sum(Q, Out + 3, 1.0, 3);
  Counter().add(Q, Out + 4);
  {
    sycl::buffer<int> Sum(&Total, 1);
    Q.submit([&](sycl::handler &H) {
      H.parallel_for(sycl::range<1>(5), sycl::reduction(Sum, H, sycl::plus<>()),
                     [=](sycl::id<1> I, auto &Partial) { Partial += Out[I]; });
    });
  }
  const int Expected[] = {99, 2, 3, 4, 5};
  return !std::equal(Out, Out + 5, Expected) || Total != 113;
}
