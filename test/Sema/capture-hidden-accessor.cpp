// An accessor must be where the runtime can find it.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

union Either {
  sycl::accessor<int> Data;
  int Nothing;
};
struct Storage {
  sycl::accessor<int> Data;
};
struct Filter : virtual Storage {};

void launch(sycl::handler &H, const Either &E, const Filter &F,
            std::optional<sycl::accessor<int>> O) {
  // expected-error-re@+1 {{'E.Data' is an accessor ({{.*}}) inside a union}}
  H.single_task([E] { E.Data[0] = 1; });
  // expected-error-re@+1 {{'O' is an accessor ({{.*}}) inside a union}}
  H.single_task([O] { (*O)[0] = 1; });
  // expected-error-re@+1 {{'F.Data' is an accessor ({{.*}}) inside a virtual}}
  H.single_task([F] { F.Data[0] = 1; });
}
