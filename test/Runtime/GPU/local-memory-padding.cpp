// Local memory that fits only without its padding is refused before the launch, which would make HIP abort.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_hip MOCK_STATIC=128 %t | FileCheck %s --implicit-check-not='mock: launch'
// RUN: %clangxx -fsycl-device-only -fsycl-targets=amd_gpu_gfx90a -O2 -S %s -o - | FileCheck %s --check-prefix=CODE
// CODE: .group_segment_fixed_size: 128
#include <sycl/sycl.hpp>

static void launch(sycl::queue &Queue, std::size_t Bytes) {
  try {
    Queue.submit([&](sycl::handler &Group) {
      const sycl::local_accessor<char> Tile(Bytes, Group);
      Group.parallel_for(sycl::nd_range<1>(64, 64), [=](sycl::nd_item<1> Item) {
        const auto Own =
            sycl::ext::oneapi::group_local_memory<char>(Item.get_group());
        *Own += Tile[Item.get_local_id(0)];
        sycl::group_barrier(Item.get_group());
        Tile[Item.get_local_id(0)] = *Own;
      });
    });
    Queue.wait_and_throw();
  } catch (const sycl::exception &Failure) {
    std::printf("%d: %s\n", Failure.code() == sycl::errc::memory_allocation,
                Failure.what());
  }
}

int main() {
  sycl::queue Queue{[](const sycl::exception_list &Failures) {
    std::rethrow_exception(*Failures.begin());
  }};
  // CHECK: 1: {{.*}}needs 65537 bytes of local memory, but the device has 65536
  launch(Queue, 65409);
  // CHECK: mock: launch {{.*}} 65408 local bytes
  launch(Queue, 65408);
}
