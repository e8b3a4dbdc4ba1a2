// A pointer that can only lead to host memory gets a warning with a name.
// RUN: %sycl_verify %s
// RUN: %clangxx -fsycl -fsyntax-only -Werror -Wno-sycl-host-pointer %s
// RUN: %clangxx -fsycl -fsyntax-only -Werror -Wno-sycl %s
// RUN: %clangxx -fsycl -fsyntax-only -w %s 2>&1 | count 0
// RUN: not %clangxx -fsycl -fsyntax-only -Werror=sycl-host-pointer %s
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, std::vector<int> &Values, bool UseShared) {
  int *Heap = new int[4], *Data = Values.data(), *Chosen = Values.data();
  if (UseShared)
    Chosen = sycl::malloc_shared<int>(4, Q);
  Q.single_task([=] {
    Heap[0] = 1; // expected-warning {{through 'Heap', which points to host}}
    *Data = 2;   // expected-warning {{[-Wsycl-host-pointer]}}
    Chosen[0] = 3;
  });
  Q.single_task([=] { Chosen[0] = Heap == Data; });
}
