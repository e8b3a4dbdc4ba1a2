// Arrays on a device have a constant size.
// RUN: %sycl_verify %s -Wno-vla
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    int Row[N]; // expected-error {{cannot declare variable-length array 'Row'}}
    *Out = Row[0];
  });
}
