// A queue works in the CUDA context that its SYCL context was made from.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s
#define SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
#include <dlfcn.h>
#include <sycl/backend/cuda.hpp>

// Without it there is no main, and the test does not link.
#ifdef SYCL_BACKEND_CUDA
constexpr auto CUDA = sycl::backend::cuda;

int main() {
  // The mock takes any address as a context.
  static char Own;
  const auto Native = reinterpret_cast<CUcontext>(&Own);
  const sycl::context Context = sycl::make_context<CUDA>(Native);
  // CHECK: given back: 1
  std::printf("given back: %d\n",
              sycl::get_native<CUDA>(Context) == std::vector{Native});

  sycl::queue Queue(Context, Context.get_devices()[0]);
  sycl::buffer<int> Data(1);
  // CHECK: mock: launch
  Queue
      .submit([&](sycl::handler &Group) {
        const sycl::accessor Out(Data, Group);
        Group.single_task([=] { *sycl::get_native<CUDA>(Out) = 1; });
      })
      .wait();
  CUcontext Current = nullptr;
  reinterpret_cast<int (*)(CUcontext *)>(
      dlsym(dlopen("libcuda.so.1", RTLD_NOW), "cuCtxGetCurrent"))(&Current);
  // CHECK: current: 1
  std::printf("current: %d\n", Current == Native);
}
#endif
