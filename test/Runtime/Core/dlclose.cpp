// A library can be closed while its kernels are pending, and opened again.
// RUN: %compile -fPIC -shared -DSTEP=1 %s -o %t.1.so
// RUN: %compile -fPIC -shared -DSTEP=100 %s -o %t.100.so
// RUN: %compile %s -o %t && %each_device %t %t.1.so %t.100.so %t.1.so
#include "expect.h"
#include <dlfcn.h>
#include <thread>

#ifdef STEP
extern "C" void add(sycl::queue &Queue, int *Total, const sycl::event &After) {
  Queue.single_task(After, [=] { *Total += STEP; });
}
#else
int main(int Count, char **Paths) {
  sycl::queue Queue;
  int *Total = sycl::malloc_host<int>(1, Queue);
  *Total = 0;
  for (int I = 1; I < Count; ++I) {
    void *Library = dlopen(Paths[I], RTLD_NOW);
    expect(Library && sycl::get_kernel_ids().size() == 1);
    const sycl::event Slow = Queue.submit([](sycl::handler &Group) {
      Group.host_task(
          [] { std::this_thread::sleep_for(std::chrono::milliseconds(20)); });
    });
    using Add = void(sycl::queue &, int *, const sycl::event &);
    reinterpret_cast<Add *>(dlsym(Library, "add"))(Queue, Total, Slow);
    dlclose(Library);
    expect(!dlopen(Paths[I], RTLD_NOW | RTLD_NOLOAD) &&
           sycl::get_kernel_ids().empty());
  }
  Queue.wait();
  expect(*Total == 102);
  sycl::free(Total, Queue);
}
#endif
