// -pedantic-errors refuses recursion only where it would run.
// RUN: %sycl_verify -pedantic-errors %s
#include <sycl/sycl.hpp>

// expected-error@+1 {{does not let device code be recursive, but 'fall' leads back to itself}}
static int fall(int N) { return N ? fall(N - 1) : 0; }
constexpr int factorial(int N) { return N ? N * factorial(N - 1) : 1; }

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    constexpr int Folded = factorial(4);
    const int AlsoFolded = factorial(5);
    *Out = Folded + AlsoFolded + sizeof(factorial(N)) + fall(N);
  });
}
