// A SYCL_EXTERNAL function is device code even if no kernel here calls it.
// RUN: %sycl_verify %s
#include <sycl/sycl.hpp>

int Counter;
namespace grid {
// expected-error@+1 {{cannot use 'Counter'}}
SYCL_EXTERNAL int next() { return ++Counter; }
} // namespace grid
int onHost() { return ++Counter; }
