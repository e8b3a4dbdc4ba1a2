// A device has no run-time type information, and SYCL 2020 no virtual call.
// RUN: %sycl_verify -pedantic-errors %s
#include <sycl/sycl.hpp>

struct Shape {
  virtual int corners() const { return 0; }
};
struct Square final : Shape {
  int corners() const override { return 4; }
};

void launch(sycl::queue &Q, int *Out, int N) {
  Q.single_task([=] {
    Square Known;
    const Shape *Any = N ? &Known : nullptr;
    Out[0] = Known.corners() + Any->Shape::corners();
    // expected-error@+1 {{does not let device code call virtual function 'Shape::corners'}}
    Out[1] = Any->corners();
    // expected-error@+1 {{cannot use 'dynamic_cast'}}
    Out[2] = dynamic_cast<const Square *>(Any) != nullptr;
    // expected-error@+1 {{cannot use 'typeid'}}
    Out[3] = &typeid(int) != nullptr;
  });
}
