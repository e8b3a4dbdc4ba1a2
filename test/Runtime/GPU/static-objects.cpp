// The CUDA driver outlives a static object that is older than it, and still shuts down.
// RUN: %clangxx -fsycl -fsycl-targets=nvptx64-nvidia-cuda %s -o %t
// RUN: %on_cuda MOCK_SHUTDOWN=1 %t | FileCheck %s
#include <sycl/sycl.hpp>

// CHECK: mock: launch
// CHECK: destroyed
// CHECK: mock: shut down
static struct Holder {
  std::optional<sycl::queue> Queue;
  ~Holder() {
    Queue->single_task([] {}).wait();
    std::puts("destroyed");
  }
} Instance;

int main() { Instance.Queue.emplace(); }
