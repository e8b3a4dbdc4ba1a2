// Threads that share queues and buffers lose no command.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"
#include <thread>

int main() {
  constexpr int Threads = 4, Steps = 500;
  sycl::queue Shared, InOrder{sycl::property::queue::in_order()};
  int *Total = sycl::malloc_device<int>(1, InOrder);
  InOrder.fill(Total, 0, 1);
  int Sums[2] = {};
  {
    sycl::buffer<int> Pair[] = {{&Sums[0], 1}, {&Sums[1], 1}};
    const auto Work = [&](int Thread) {
      for (int Step = 0; Step < Steps; ++Step) {
        InOrder.single_task([=] { ++*Total; });
        sycl::queue Own;
        // Half of the threads name the buffers in the other order.
        const sycl::event Added =
            (Step % 3 ? Shared : Own).submit([&](sycl::handler &Group) {
              const sycl::accessor A(Pair[Thread % 2], Group),
                  B(Pair[1 - Thread % 2], Group);
              Group.single_task([=] { A[0] += 1, B[0] += 2; });
            });
        if (Step % 50 == Thread)
          sycl::host_accessor{Pair[0]}[0] += 1;
        else if (Step % 20 == 0)
          Added.wait();
        else
          isComplete(Added);
      }
    };
    std::vector<std::thread> Workers;
    for (int Thread = 0; Thread < Threads; ++Thread)
      Workers.emplace_back(Work, Thread);
    for (std::thread &Worker : Workers)
      Worker.join();
  }
  int Count = 0;
  InOrder.copy(Total, &Count, 1).wait();
  expect(Count == Threads * Steps);
  expect(Sums[1] == Threads / 2 * Steps * 3);
  expect(Sums[0] == Sums[1] + Threads * Steps / 50);
  sycl::free(Total, InOrder);
}
