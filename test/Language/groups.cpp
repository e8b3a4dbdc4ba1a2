// Recursive and indirect callees may ask for ids, and wait for their group.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -O0 -g %s -o %t && %each_device %t
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a %s -o %t
#include <sycl/sycl.hpp>

constexpr int Size = 64, Items = 3 * Size;
using Item = sycl::nd_item<1>;

/// A scan whose two sweeps are the way down and the way back.
static void scan(Item It, int *Shared, int Step) {
  if (Step == Size)
    return;
  const int Own = It.get_local_id(0) + 1;
  if (Own % (2 * Step) == 0)
    Shared[Own - 1] += Shared[Own - 1 - Step];
  sycl::group_barrier(It.get_group());
  scan(It, Shared, 2 * Step);
  if (Own % (2 * Step) == Step && Own > Step)
    Shared[Own - 1] += Shared[Own - 1 - Step];
  sycl::group_barrier(It.get_group());
}

static int sums(Item It, int N) {
  return N ? sycl::reduce_over_group(It.get_group(), sums(It, N - 1) % 5,
                                     sycl::plus<>()) +
                 N
           : int(It.get_local_id(0));
}
static int first(Item It, int N) {
  return sycl::group_broadcast(It.get_group(), N);
}
static int ids(int N) {
  return N ? ids(N - 1) +
                 int(sycl::ext::oneapi::this_work_item::get_nd_item<1>()
                         .get_global_id(0))
           : 0;
}
static int triangle(int N) { return N ? triangle(N - 1) + N : 0; }

static void repeat(sycl::group<1> Group, int *Out, int N) {
  if (!N)
    return;
  const int Own = N * 10;
  repeat(Group, Out, N - 1);
  Group.parallel_for_work_item([&](sycl::h_item<1> It) {
    Out[It.get_global_id(0)] += Own + triangle(It.get_local_id(0) % 5);
  });
}

int main(int Count, char **) {
  sycl::queue Q;
  int *Out = sycl::malloc_shared<int>(4 * Items, Q);
  Q.fill(Out, 0, 4 * Items).wait();
  Q.submit([&](sycl::handler &H) {
    sycl::local_accessor<int> Shared(Size, H);
    H.parallel_for(sycl::nd_range<1>(Items, Size), [=](Item It) {
      const int Own = It.get_local_id(0), I = It.get_global_id(0);
      Shared[Own] = triangle(Own % 3);
      sycl::group_barrier(It.get_group());
      scan(It, &Shared[0], Count);
      Out[I] = Shared[Own];
      Out[Items + I] = (It.get_group(0) % 2 ? sums : first)(It, Count + 1);
      Out[2 * Items + I] = ids(Own % 4);
    });
  });
  Q.submit([&](sycl::handler &H) {
    H.parallel_for_work_group(sycl::range(3), sycl::range(Size),
                              [=](sycl::group<1> Group) {
                                repeat(Group, Out + 3 * Items, Count + 2);
                              });
  });
  Q.wait();

  int Wrong = 0;
  for (int I = 0, Sum = 0; I < Items; ++I) {
    const int Own = I % Size;
    Sum = (Own ? Sum : 0) + triangle(Own % 3);
    Wrong |= (Out[I] != Sum) |
             (Out[Items + I] != (I / Size == 1 ? 130 : 2)) << 1 |
             (Out[2 * Items + I] != Own % 4 * I) << 2 |
             (Out[3 * Items + I] != 60 + 3 * triangle(Own % 5)) << 3;
  }
  return Wrong;
}
