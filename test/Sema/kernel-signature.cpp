// A kernel that its launch cannot call is an error at the kernel.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

struct NotConst {
  void operator()() {}
};

void launch(sycl::queue &Q, int *Out, std::function<void()> Erased) {
  Q.single_task([=]() mutable { ++Out; }); // expected-error {{must be const}}
  Q.single_task(NotConst());               // expected-error {{must be const}}
  Q.single_task([](int) {}); // expected-error {{cannot be called with '()'}}
  // expected-error@+1 {{cannot be called with '(sycl::item<1}}
  Q.parallel_for(4, [](sycl::nd_item<1>) {});
  // expected-error@+2 {{cannot be called with '(sycl::nd_item<1>, }}
  Q.parallel_for(sycl::nd_range<1>(4, 4), sycl::reduction(Out, sycl::plus<>()),
                 [](sycl::nd_item<1>) {});
  // expected-error@+1 {{kernel type 'std::function<void ()>' is not device copyable}}
  Q.single_task(Erased);
}
