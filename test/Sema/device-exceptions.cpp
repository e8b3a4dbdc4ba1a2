// With the flag a kernel may throw, but it can never catch.
// RUN: %sycl_verify %s -fsycl-kernel-exceptions
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    try { // expected-error {{device code cannot catch exceptions}}
      if (N)
        throw N;
    } catch (int) {
      *Out = 1;
    }
  });
}
