// Each work-item of a large range runs exactly once, whatever its shape and offset, also where a GPU thread runs several.
// RUN: %clangxx -fsycl -O2 -Wno-deprecated-declarations %s -o %t
// RUN: %each_device %t
#include <sycl/sycl.hpp>

template <int Dims>
static bool coversOnce(sycl::queue &Queue, sycl::range<Dims> Range,
                       sycl::id<Dims> Offset = {}) {
  // With room to catch a work-item past the end.
  const std::size_t Count = Range.size(), Room = Count + 8192;
  std::vector<unsigned> Host(Room);
  auto *Visits = sycl::malloc_device<unsigned>(Room, Queue);
  Queue.copy(Host.data(), Visits, Room);
  Queue.submit([&](sycl::handler &Group) {
    Group.parallel_for(Range, Offset, [=](sycl::item<Dims> Item) {
      std::size_t Linear = 0;
      for (int D = 0; D < Dims; ++D)
        Linear = Linear * Range[D] + Item[D] - Offset[D];
      Visits[Linear] += 1;
    });
  });
  Queue.copy(Visits, Host.data(), Room).wait();
  sycl::free(Visits, Queue);
  for (std::size_t I = 0; I < Room; ++I)
    if (Host[I] != (I < Count)) {
      std::printf("item %zu of %zu ran %u times\n", I, Count, Host[I]);
      return false;
    }
  return true;
}

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  bool Good = true;
  for (const std::size_t Count : {1, 1000, 1 << 20, (1 << 20) + 1, 1000003})
    Good &= coversOnce<1>(Queue, Count, Count % 7);
  for (const std::size_t Rows : {1, 2, 3, 5, 33, 1021, 400001})
    Good &= coversOnce<2>(Queue, {Rows, 1000003 / Rows}, {2, 3});
  Good &= coversOnce<2>(Queue, {3000001, 1});
  Good &= coversOnce<3>(Queue, {101, 103, 107}, {1, 2, 3});
  Good &= coversOnce<3>(Queue, {70001, 2, 5});
  return !Good;
}
