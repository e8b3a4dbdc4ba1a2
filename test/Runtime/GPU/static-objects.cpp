// A GPU's driver outlives a static object that is older than it, and still shuts down.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda MOCK_SHUTDOWN=1 %t | FileCheck %s
// RUN: %on_hip MOCK_SHUTDOWN=1 %t | FileCheck %s --check-prefixes=CHECK,HIP
#include <sycl/sycl.hpp>

// CHECK: mock: launch
// CHECK: destroyed
// CHECK: mock: shut down
// HIP: mock: tear down
static struct Holder {
  std::optional<sycl::queue> Queue;
  ~Holder() {
    Queue->single_task([] {}).wait();
    std::puts("destroyed");
  }
} Instance;

int main() { Instance.Queue.emplace(); }
