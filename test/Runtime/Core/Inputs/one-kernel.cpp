// Prints the device's back end and runs a kernel, or prints why it cannot.
#include <sycl/sycl.hpp>

int main() try {
  sycl::queue Queue;
  std::puts(Queue.get_backend() == sycl::backend::opencl ? "opencl"
                                                         : "not opencl");
  Queue.single_task([] {}).wait();
  std::puts("ran");
} catch (const sycl::exception &Problem) {
  std::puts(Problem.what());
  return 1;
}
