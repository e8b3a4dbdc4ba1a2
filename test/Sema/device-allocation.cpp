// A kernel has no heap, but may construct in place.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

struct Workspace {
  int *Cells =
      new int[4]; // expected-error {{allocate or free memory with 'new'}}
};

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    Workspace W;
    delete[] W.Cells; // expected-error {{with 'delete'}}
    std::free(Out);   // expected-error {{with 'free'}}
    new (Out) int(N);
  });
}
