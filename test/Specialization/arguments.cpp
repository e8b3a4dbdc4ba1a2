// No fact is compiled in that does not hold, however the pointers overlap.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device env SCYTHE_SPECIALIZE=eager %t
#include <sycl/sycl.hpp>

constexpr int Count = 1024;

/// Each work-item reads back through one pointer what it stored through another.
static void storeThenLoad(sycl::queue &Queue, int *To, const int *From,
                          int Shift, int *Seen, int Value) {
  Queue.parallel_for(Count, [=](sycl::id<1> I) {
    const int *Source = From + I + Shift;
    const int Before = *Source;
    To[I] = Value;
    Seen[I] = *Source - Before;
  });
}

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *A = sycl::malloc_device<int>(Count, Queue);
  int *B = sycl::malloc_device<int>(Count, Queue);
  int *Seen = sycl::malloc_shared<int>(Count, Queue);
  int Failures = 0;
  const auto Expect = [&](const char *What, auto Wanted) {
    Queue.wait();
    for (int I = 0; I < Count; ++I)
      if (Seen[I] != Wanted(I))
        return Failures += std::printf("%s: %d at %d\n", What, Seen[I], I);
    return 0;
  };
  const auto Try = [&](const char *What, const int *From, int Shift,
                       int Wanted) {
    for (int Turn = 0; Turn < 40; ++Turn) {
      Queue.fill(A, 1, Count);
      Queue.fill(B, 1, Count);
      storeThenLoad(Queue, A, From, Shift, Seen, 5);
      Expect(What, [&](int) { return Wanted; });
    }
  };
  Try("apart", B, 0, 0);
  Try("the same", A, 0, 4);
  Try("inside", A + 3, -3, 4);
  Try("the end", A + Count, -Count, 4);
  Try("apart again", B, 0, 0);

  // Work-items talk through global memory that no other pointer reaches.
  for (const int Size : {64, 64, 64, 128, 128, 128, 128, 128, 128, 128, 128}) {
    Queue.parallel_for(sycl::nd_range<1>(Count, Size), [=](sycl::nd_item<1> I) {
      const int Self = int(I.get_global_id(0));
      A[Self] = Self;
      sycl::group_barrier(I.get_group());
      const int Other = A[Self ^ (Size - 1)];
      sycl::group_barrier(I.get_group());
      A[Self] = Other + B[Self];
      sycl::group_barrier(I.get_group());
      Seen[Self] = A[Self ^ (Size - 1)] + int(I.get_group_range(0));
    });
    Expect("barriers", [&](int I) { return I + 1 + Count / Size; });
  }

  // Two accessors may be of one buffer.
  sycl::buffer<int> First(Count), Second(Count);
  for (sycl::buffer<int> *Source : {&Second, &First, &Second}) {
    for (sycl::buffer<int> *Each : {&First, &Second})
      std::fill_n(Each->get_host_access().begin(), Count, 1);
    Queue.submit([&](sycl::handler &H) {
      const sycl::accessor From(*Source, H, sycl::read_only);
      const sycl::accessor To(First, H, sycl::read_write);
      H.parallel_for(Count, [=](sycl::id<1> I) {
        const int Before = From[I];
        To[I] = 5;
        Seen[I] = From[I] - Before;
      });
    });
    Expect("accessors", [&](int) { return Source == &First ? 4 : 0; });
  }
  for (int *Each : {A, B, Seen})
    sycl::free(Each, Queue);
  return Failures != 0;
}
