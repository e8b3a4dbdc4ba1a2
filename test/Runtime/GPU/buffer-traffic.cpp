// Buffers move only the bytes that a hand-written copy would.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s --implicit-check-not='mock: copy'
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  const std::vector<int> In(1000);
  std::vector<int> Out(500);
  {
    sycl::buffer<int> From(In.data(), 1000), To(Out.data(), 500), Spare(100);
    // CHECK: copy 4000 bytes from ordinary to device
    // CHECK-COUNT-2: launch
    for (int Round = 0; Round < 2; ++Round)
      Queue.submit([&](sycl::handler &Group) {
        const sycl::accessor Read(From, Group, sycl::read_only);
        const sycl::accessor Write(To, Group, sycl::write_only, sycl::no_init);
        const sycl::accessor Scratch(Spare, Group);
        Group.parallel_for(500,
                           [=](int I) { Write[I] = Read[I] + Scratch[0]; });
      });
    // CHECK: copy 40 bytes from device to ordinary
    const sycl::host_accessor Part(To, sycl::range(10), sycl::read_only);
    // CHECK: copy 1960 bytes from device to ordinary
  }
}
