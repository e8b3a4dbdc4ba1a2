// Work-items of one sub-group can take turns at a spin lock.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Data = sycl::malloc_shared<int>(2, Queue);
  Data[0] = Data[1] = 0;
  Queue.parallel_for(sycl::nd_range<1>(256, 64), [=](sycl::nd_item<1> Item) {
    const sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                           sycl::memory_scope::device>
        Lock(Data[0]);
    sycl::group_barrier(Item.get_group());
    for (int Free = 0; !Lock.compare_exchange_strong(Free, 1);)
      Free = 0;
    ++Data[1];
    Lock = 0;
  });
  Queue.wait();
  return Data[1] == 256 ? 0 : 1;
}
