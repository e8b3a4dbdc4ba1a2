// Only HIP's exit handlers are postponed: a library that is loaded after it ends when it is closed.
// RUN: %stock_clang -shared -fPIC -DPLUGIN %s -o %t.so
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_hip MOCK_SHUTDOWN=1 %t %t.so | FileCheck %s
// CHECK: plugin ends
// CHECK-NEXT: closed
// CHECK-NEXT: handler of the program
// CHECK-NEXT: mock: shut down
// CHECK-NEXT: mock: tear down
#include <cstdio>

#ifdef PLUGIN
static struct Plugin {
  ~Plugin() { std::puts("plugin ends"); }
} Instance;
#else
#include <dlfcn.h>
#include <sycl/sycl.hpp>

int main(int, char **Arguments) {
  const sycl::device Device;
  std::atexit([] { std::puts("handler of the program"); });
  dlclose(dlopen(Arguments[1], RTLD_NOW));
  std::puts("closed");
}
#endif
