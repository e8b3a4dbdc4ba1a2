// A device does not compute with long double, though literals are fine.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    Out[0] = N * float(3.0L / 2);
    Out[1] = N / 2.0L; // expected-error {{unsupported type 'long double'}}
  });
}
