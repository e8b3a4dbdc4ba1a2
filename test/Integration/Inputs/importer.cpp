// Prints "answer 42" if a kernel could call a function of another file.
#include <sycl/sycl.hpp>

SYCL_EXTERNAL int scale(int X);

int main() {
  sycl::queue Queue;
  int *Answer = sycl::malloc_shared<int>(1, Queue);
  Queue.single_task([=] { *Answer = scale(4); }).wait();
  std::printf("answer %d\n", *Answer);
}
