// SYCL works before main and after it, and exit waits for submitted work.
// RUN: %compile %s -o %t && %each_device '%t | FileCheck %s'
// CHECK: host task 4
// CHECK-NEXT: destructor 8
#include "expect.h"
#include <thread>

static int twice(int Value) {
  {
    sycl::buffer Data(&Value, sycl::range(1));
    sycl::queue().submit([&](sycl::handler &Group) {
      const sycl::accessor Cell(Data, Group);
      Group.single_task([=] { Cell[0] *= 2; });
    });
  }
  return Value;
}

static struct Last {
  ~Last() { std::printf("destructor %d\n", twice(4)); }
} Outermost;
static const int Early = twice(2);

int main() {
  sycl::queue().submit([](sycl::handler &Group) {
    Group.host_task([] {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
      std::printf("host task %d\n", Early);
    });
  });
}
