// A work_group_static that is no variable would be private, so it is refused.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

using Shared = sycl::ext::oneapi::experimental::work_group_static<int>;

struct Holder {
  Shared Member;
};

void launch(sycl::queue &Queue) {
  Queue.parallel_for(sycl::nd_range<1>(4, 4), [](sycl::nd_item<1>) {
    Holder Private;
    // expected-error@+1 {{must be a variable of its own, not a member}}
    Private.Member = 1;
    // expected-error@+1 {{not a temporary or a member}}
    Shared() = 2;
  });
}
