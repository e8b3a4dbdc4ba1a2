// Nothing may be captured by reference, at any depth of lambdas.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, int *Out, int Gain) {
  // expected-error@+1 {{kernel cannot capture 'Gain' by reference}}
  Q.single_task([Out, &Gain] { *Out = Gain; });
  auto Scale = [&Gain](int X) { return X * Gain; };
  // expected-error@+1 {{kernel cannot capture 'Scale.Gain' by reference}}
  Q.single_task([=] { *Out = Scale(2); });
  // A lambda inside the kernel may refer to the kernel's own variables.
  Q.single_task([=] { [&] { *Out = Gain; }(); });
}
