// A reference member is refused unless its class is declared copyable.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

struct View {
  float &Scale;
};
struct SharedView {
  float &Scale;
};
template <> struct sycl::is_device_copyable<SharedView> : std::true_type {};

void launch(sycl::queue &Q, View V, SharedView S) {
  // expected-error@+1 {{'V.Scale' is a reference ('float &')}}
  Q.single_task([=] { V.Scale = 1; });
  Q.single_task([=] { S.Scale = 1; });
}
