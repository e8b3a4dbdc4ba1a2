// Local tiles of any row length, and integer group algorithms over any group size, give the host's results.
// RUN: %clangxx -fsycl -O2 %s -o %t
// RUN: %each_device %t
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *Wrong = sycl::malloc_shared<int>(1, Queue);
  *Wrong = 0;

  for (const int Pitch : {8, 9, 10, 12})
    Queue.submit([&](sycl::handler &Group) {
      const sycl::local_accessor<char> Odd(3, Group);
      const sycl::local_accessor<int, 2> Tile(sycl::range<2>(8, Pitch), Group);
      Group.parallel_for(
          sycl::nd_range<2>({8, 8}, {8, 8}), [=](sycl::nd_item<2> Item) {
            const int Y = Item.get_local_id(0), X = Item.get_local_id(1);
            Odd[0] = 0;
            Tile[Y][X] = Y * X;
            sycl::group_barrier(Item.get_group());
            int Sum = Odd[0];
            for (std::size_t K = 0; K < 8; ++K)
              Sum += Tile[Y][K];
            if (Sum != 28 * Y)
              *Wrong = Pitch;
          });
    });

  for (const int Size : {1, 31, 33, 97, 256, 993, 1024})
    Queue.parallel_for(
        sycl::nd_range<1>(2 * Size, Size), [=](sycl::nd_item<1> Item) {
          const sycl::group<1> Group = Item.get_group();
          const int I = Item.get_local_id(0);
          const int Before =
              sycl::exclusive_scan_over_group(Group, I, sycl::plus<>());
          const int Least =
              sycl::reduce_over_group(Group, 5 - I, sycl::minimum<>());
          const unsigned Most =
              sycl::reduce_over_group(Group, 0U - I, sycl::maximum<>());
          if (Before != I * (I - 1) / 2 || Least != 6 - Size ||
              Most != (Size > 1 ? ~0U : 0))
            *Wrong = Size;
        });

  Queue.wait();
  if (*Wrong)
    std::printf("wrong for a size of %d\n", *Wrong);
  return *Wrong != 0;
}
