// A call through an address that the kernel captures is refused.
// RUN: not %clangxx -fsycl -c -DPOINTER %s -o %t.o 2>&1 | FileCheck %s --check-prefix=POINTER
// RUN: not %clangxx -fsycl -c -DPASSED %s -o %t.o 2>&1 | FileCheck %s --check-prefix=PASSED
// RUN: not %clangxx -fsycl -c -DOBJECT %s -o %t.o 2>&1 | FileCheck %s --check-prefix=OBJECT
#include <sycl/sycl.hpp>

struct Shape {
  virtual int corners() const { return 0; }
};
inline int apply(int (*Function)(int), int X) { return Function(X); }

void launch(sycl::queue &Queue, int *Out, int (*Given)(int), Shape Any) {
  Queue.single_task([=] {
#if defined(POINTER)
    // POINTER: error: {{.*}}function pointer
    *Out = Given(*Out);
#elif defined(PASSED)
    // PASSED: error: {{.*}}function pointer
    *Out = apply(Given, *Out);
#else
    // OBJECT: error: {{.*}}'Any'
    *Out = Any.corners();
#endif
  });
}
