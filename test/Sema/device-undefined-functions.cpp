// A function must be defined, exported by another file, or one that devices have.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

int elsewhere(int);
SYCL_EXTERNAL int exported(int);
static int sum(int, ...) { return 0; }

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    Out[0] = exported(N) + int(std::sqrt(N));
    Out[1] = elsewhere(N); // expected-error {{'elsewhere', which is undefined}}
    Out[2] = std::rand();  // expected-error {{'rand', which only the host has}}
    Out[3] = sum(1, N);    // expected-error {{variadic function 'sum'}}
    asm("nop");            // expected-error {{cannot hold inline assembly}}
    asm volatile("" ::: "memory");
  });
}
