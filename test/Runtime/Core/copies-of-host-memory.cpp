// A copy is done with ordinary host memory on return, unless it is held back.
// RUN: %compile %s -o %t && %each_device %t
#include "expect.h"

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  constexpr std::size_t Count = 1 << 20;
  int *Device = sycl::malloc_device<int>(Count, Queue);
  std::vector<int> Host(Count, 1);
  Queue.fill(Device, 0, Count);
  Queue.copy(Host.data(), Device, Count);
  Host.assign(Count, 2);
  Queue.copy(Device, Host.data(), Count);
  expect(Host == std::vector(Count, 1));

  Gate Start(Queue);
  Queue.copy(Host.data(), Device, 1);
  Queue.copy(Device, &Host[1], 1);
  Host[0] = 3;
  Start.open();
  Queue.wait();
  expect(Host[1] == 3);
  sycl::free(Device, Queue);
}
