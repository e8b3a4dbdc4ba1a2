// Many call sites bring a kernel few loops, since LLVM takes time in their square.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvidia_gpu_sm_90 -fsycl-device-only -S -emit-llvm %s -o %t.ll
// RUN: grep -c 'call .*sumOfUnknown' %t.ll | FileCheck %s --check-prefix=LEFT --match-full-lines
// LEFT: 56
// RUN: not grep sumOfKnown %t.ll
// RUN: %clangxx -fsycl -O2 -fsycl-device-only -DINDICES %s -o %t.spv -mllvm -print-after=inline-into-kernels 2>&1 \
// RUN:   | FileCheck %s --check-prefix=INDICES --implicit-check-not=llvm.loop
// INDICES: define {{.*}}sycl_
#include <numeric>
#include <sycl/sycl.hpp>

#ifdef INDICES
void launch(sycl::handler &H, sycl::accessor<int, 3> Grid) {
  H.parallel_for(sycl::nd_range<3>(Grid.get_range(), {1, 1, 1}),
                 [=](sycl::nd_item<3> Item) {
                   const sycl::id<3> At = Item.get_global_id();
                   Grid[At / 2 + 1] =
                       At == sycl::id<3>(Grid.get_range()) ? 0 : Grid.size();
                 });
}
#else
static int sumOfUnknown(const int *Values, int Count) {
  return std::accumulate(Values, Values + Count, 0);
}

static int sumOfKnown(const int *Values, int Count) {
  int Sum = 0;
  for (int I = 0; I < Count; ++I)
    Sum += Values[I];
  return Sum;
}

#define FOUR(X) X X X X
#define MANY(X) FOUR(FOUR(FOUR(FOUR(X))))

static int walk(const int *Values, int At) {
  MANY(At = sumOfUnknown(Values + At % 16, At % 5 + 1);)
  MANY(At += sumOfKnown(Values + At % 16, 2);)
  return At;
}

int main() {
  constexpr int Items = 32;
  sycl::queue Q;
  int *Values = sycl::malloc_shared<int>(2 * Items, Q), *Out = Values + Items;
  std::iota(Values, Out, 1);
  Q.parallel_for(Items, [=](sycl::id<1> I) {
     Out[I] = walk(Values, int(I[0]));
   }).wait();
  for (int I = 0; I < Items; ++I)
    if (Out[I] != walk(Values, I))
      return 1;
}
#endif
