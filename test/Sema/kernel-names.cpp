// One name serves one kernel.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

class Tag;

template <class T> void fill(sycl::queue &Q, T *Out) {
  // expected-error@+1 {{kernel name 'Tag' already names another kernel}}
  Q.single_task<Tag>([=] { *Out = 1; });
  Q.single_task<class Local>([=] { *Out = 2; });
}

void launch(sycl::queue &Q, int *Int, float *Float) {
  fill(Q, Int);
  fill(Q, Int);
  fill(Q, Float);
}
