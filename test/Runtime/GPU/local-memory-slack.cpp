// CUDA gets a little more local memory than was asked for, if that is free.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  // CHECK: 1024x1x1, 4160 local bytes
  // Two groups fill a multiprocessor, and must still fit.
  // CHECK: 1024x1x1, 115712 local bytes
  // CHECK: 1024x1x1, 115456 local bytes
  // CHECK: 1024x1x1, 232448 local bytes
  for (const std::size_t Bytes : {4096, 115712, 115000, 232448})
    Queue.submit([&](sycl::handler &Group) {
      const sycl::local_accessor<char> Tile(Bytes, Group);
      Group.parallel_for(
          sycl::nd_range<1>(1024, 1024),
          [=](sycl::nd_item<1> Item) { Tile[Item.get_local_id()] = 1; });
    });
  Queue.wait();
}
