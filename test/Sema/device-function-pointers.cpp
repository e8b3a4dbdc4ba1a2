// SYCL 2020 calls functions by name, or as template arguments.
// RUN: %sycl_verify -pedantic-errors %s
#include <sycl/sycl.hpp>

static int twice(int X) { return 2 * X; }
template <auto Function> int apply(int X) { return Function(X); }
struct Table {
  int (*Entry)(int);
};

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    Out[0] = apply<twice>(N);
    // expected-error@+1 {{does not let device code make a pointer to function 'twice'}}
    Table T = {twice};
    // expected-error@+1 {{does not let device code call through function pointer 'T.Entry'}}
    Out[1] = T.Entry(N);
  });
}
