// Prints "answer 42" if a kernel with a pointer and an array ran.
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue;
  int *Answer = sycl::malloc_shared<int>(1, Queue);
  const int Factors[] = {6, 7};
  Queue.single_task([=] { *Answer = Factors[0] * Factors[1]; }).wait();
  std::printf("answer %d\n", *Answer);
  sycl::free(Answer, Queue);
}
