// A capture that is passed on by value is not copied, unless the copy changes.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -O2 -fsycl-device-only -S -DONLY_READS %s -o - \
// RUN:   -fsycl-targets=nvidia_gpu_sm_90 | FileCheck %s --check-prefix=PTX
// RUN: %clangxx -fsycl -O2 -fsycl-device-only -S -DONLY_READS %s -o - \
// RUN:   -fsycl-targets=native_cpu -emit-llvm | FileCheck %s --check-prefix=CPU
// PTX-NOT: .local
// PTX: ld.param
// PTX-NOT: .local
// CPU: define
// CPU-NOT: memcpy
#include <sycl/sycl.hpp>

struct Tensor {
  const int *Data;
  int Sizes[25], Strides[25];
};
struct Corners {
  int North, East;
  const int *Middle;
  int South, West;
};

int inner(Tensor T, int I) { return T.Data[I] + T.Sizes[I] * T.Strides[I]; }
int outer(Tensor T, int I) { return inner(T, I) + T.Strides[24 - I]; }
int changes(Tensor T, int I) { return ++T.Sizes[I / 2], T.Sizes[I]; }
int asArray(const Corners &C, int I) {
  int Words[6];
  std::memcpy(Words, &C, sizeof Words);
  const int *Word = Words;
  return Word[I % 2 + I / 2 % 2 * 4];
}

template <class Function> bool check(sycl::queue &Queue, Function Compute) {
  int *Out = sycl::malloc_shared<int>(25, Queue);
  Queue.parallel_for(25, [=](sycl::id<1> I) { Out[I] = Compute(I); }).wait();
  bool Good = true;
  for (int I = 0; I < 25; ++I)
    Good &= Out[I] == Compute(I);
  sycl::free(Out, Queue);
  return Good;
}

int main() {
  sycl::queue Queue;
  int *Data = sycl::malloc_shared<int>(25, Queue);
  Tensor T = {Data, {}, {}};
  std::iota(Data, Data + 25, 1000);
  std::iota(T.Sizes, T.Sizes + 25, 3);
  std::iota(T.Strides, T.Strides + 25, 50);
  bool Good = check(Queue, [=](int I) { return outer(T, I); });
#ifndef ONLY_READS
  const Corners C = {1, 2, Data, 3, 4};
  Good &= check(Queue, [=](int I) { return changes(T, I) + outer(T, I); });
  Good &= check(Queue, [=](int I) { return asArray(C, I); });
#endif
  sycl::free(Data, Queue);
  return !Good;
}
