// A kernel may copy its object, but not point to it.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

struct Solver {
  int Rate;
  void step(sycl::queue &Q, int *Out) {
    // expected-error@+1 {{kernel cannot capture 'this', which points}}
    Q.single_task([this, Out] { *Out = Rate; });
    auto Read = [this] { return Rate; };
    // expected-error@+1 {{kernel cannot capture 'this' in 'Read'}}
    Q.single_task([Read, Out] { *Out = Read(); });
    Q.single_task([*this, Out] { *Out = Rate; });
  }
};
