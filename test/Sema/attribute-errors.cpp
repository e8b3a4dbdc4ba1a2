// The arguments of kernel attributes are checked.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, sycl::nd_range<2> Range) {
  using Item = sycl::nd_item<2>;
  // expected-error@+1 {{'reqd_work_group_size' needs 2 arguments here, but has 1}}
  Q.parallel_for(Range, [](Item) [[sycl::reqd_work_group_size(8)]] {});
  // expected-error@+1 {{must be a positive integer constant}}
  Q.parallel_for(Range, [](Item) [[sycl::reqd_sub_group_size(0)]] {});
  // expected-error@+1 {{must be a constant 'sycl::aspect'}}
  Q.parallel_for(Range, [](Item) [[sycl::device_has(1)]] {});
  // expected-error@+1 {{must be a constant 'sycl::aspect'}}
  Q.parallel_for(Range, [](Item) [[sycl::device_has(sycl::aspect(63))]] {});
}
