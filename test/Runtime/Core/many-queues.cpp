// Barriers, queues and threads in their thousands give the right count.
// UNSUPPORTED: sanitizer
// RUN: %compile %s -o %t && %on_cpu %t
#include "expect.h"
#include <thread>

static sycl::event count(sycl::queue &Queue, int *Total) {
  return Queue.single_task([=] {
    ++sycl::atomic_ref<int, sycl::memory_order::relaxed,
                       sycl::memory_scope::device>(*Total);
  });
}

int main() {
  sycl::queue Queue;
  int *Total = sycl::malloc_shared<int>(1, Queue);
  *Total = 0;
  Gate Held(Queue);
  for (int I = 0; I < 100000; ++I) {
    Queue.ext_oneapi_submit_barrier();
    Queue.single_task([=] { *Total += *Total == I; });
  }
  Held.open();
  Queue.wait();
  expect(std::exchange(*Total, 0) == 100000);

  std::vector<sycl::queue> Queues(10000);
  for (sycl::queue &Each : Queues) {
    count(Each, Total);
    sycl::free(sycl::malloc_device(8, Each), Each);
  }
  for (sycl::queue &Each : Queues)
    Each.wait();
  expect(std::exchange(*Total, 0) == 10000);

  std::vector<std::thread> Threads(1000);
  for (std::thread &Each : Threads)
    Each = std::thread([&] {
      for (int I = 0; I < 20; ++I)
        count(Queue, Total).wait();
    });
  for (std::thread &Each : Threads)
    Each.join();
  expect(*Total == 20000);
}
