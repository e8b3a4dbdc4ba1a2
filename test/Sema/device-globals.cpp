// A kernel may use only globals that are constant from the start.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

int Knob;
const int Seed = std::rand();
const int Primes[] = {2, 3, 5};
thread_local const int Mine[] = {1};
static std::plus<int> Add;

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    Out[0] =
        Knob; // expected-error {{'Knob', a global or static variable that is not const}}
    Out[1] =
        Seed; // expected-error {{'Seed', a global or static variable whose value is not known}}
    Out[2] = Mine[N]; // expected-error {{cannot use 'Mine'}}
    static int Calls; // expected-error {{cannot use 'Calls'}}
    static const int Squares[] = {0, 1, 4};
    Out[3] = Add(Primes[N], Squares[N]);
  });
}
