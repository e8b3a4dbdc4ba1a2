// What a host task leaves on the driver's default stream is part of the task.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s
#include "../Core/Inputs/native-copy.h"

int main() {
  constexpr auto CUDA = sycl::backend::ext_oneapi_cuda;
  sycl::queue Queue;
  sycl::buffer<unsigned> Data(4);
  Queue.submit([&](sycl::handler &Group) {
    const sycl::accessor Out(Data, Group);
    Group.host_task([=](const sycl::interop_handle &Native) {
      driverFunction<int(CUdeviceptr, unsigned, std::size_t)>(
          "libcuda.so.1", "cuMemsetD32_v2")(Native.get_native_mem<CUDA>(Out),
                                            13, Out.size());
    });
  });
  const sycl::host_accessor In(Data);
  // CHECK: filled: 13 13
  std::printf("filled: %u %u\n", In[0], In[3]);
}
