// Both GPU back ends make the calls that a program needs, and no event on an in-order queue.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda MOCK_ARGUMENTS=pi %t | FileCheck %s -DCODE=PTX -DLOCAL=320 --implicit-check-not=mock:
// RUN: %on_hip MOCK_ARGUMENTS=pi %t | FileCheck %s -DCODE=ELF -DLOCAL=256 --implicit-check-not=mock:
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue{sycl::property::queue::in_order()};
  int *Device = sycl::malloc_device<int>(512, Queue);
  int *Host = sycl::malloc_host<int>(512, Queue);
  int *Shared = sycl::malloc_shared<int>(512, Queue);

  // CHECK: mock: fill device with 512 of 4 bytes
  Queue.fill(Device, 0x01020304, 512);
  // CHECK: mock: prefetch 2048 bytes of shared
  Queue.prefetch(Shared, 2048);
  // CHECK: mock: load [[CODE]]
  // CHECK: mock: launch 4x2x1 groups of 16x4x1, [[LOCAL]] local bytes: device 42
  struct Kernel {
    int *Out;
    int Value;
    sycl::local_accessor<int> Tile;
    void operator()(sycl::nd_item<2> Item) const {
      Tile[Item.get_local_linear_id()] = Value;
      sycl::group_barrier(Item.get_group());
      Out[Item.get_global_linear_id()] = Tile[0];
    }
  };
  Queue.submit([&](sycl::handler &Group) {
    Group.parallel_for(sycl::nd_range<2>({8, 64}, {4, 16}),
                       Kernel{Device, 42, {64, Group}});
  });
  // CHECK: mock: copy 2048 bytes from device to host
  Queue.copy(Device, Host, 512);
  Queue.wait();
  // CHECK: 1020304
  std::printf("%x\n", Host[511]);
  for (int *Memory : {Device, Host, Shared})
    sycl::free(Memory, Queue);
}
