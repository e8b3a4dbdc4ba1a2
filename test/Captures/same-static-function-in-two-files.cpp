// Unnamed kernels in equally named static functions of two files stay distinct, while a kernel in a shared inline function links once.
// RUN: %clangxx -fsycl %s %S/Inputs/same-static-function-in-two-files.cpp -o %t && %each_device %t
#include "Inputs/Expect.h"
#include <sycl/sycl.hpp>

inline void common(sycl::queue &Q, sycl::buffer<int> &B, int Slot, int N) {
  Q.submit([&](sycl::handler &H) {
    sycl::accessor Out(B, H, sycl::write_only);
    H.single_task([=] { Out[Slot] = N * N; });
  });
}
static void launch(sycl::queue &Q, sycl::buffer<int> &B, int N) {
  Q.submit([&](sycl::handler &H) {
    sycl::accessor Out(B, H, sycl::write_only);
    H.single_task([=] { Out[0] = N + 100; });
  });
}
void otherFile(sycl::queue &Q, sycl::buffer<int> &B, int N);

int main(int argc, char **) {
  int Got[4] = {};
  {
    sycl::queue Q;
    sycl::buffer<int> B(Got, 4);
    launch(Q, B, argc);
    common(Q, B, 2, argc + 2);
    otherFile(Q, B, argc);
  }
  expect("static, first file", Got[0], argc + 100);
  expect("static, second file", Got[1], argc + 200);
  expect("inline, first file", Got[2], (argc + 2) * (argc + 2));
  expect("inline, second file", Got[3], (argc + 3) * (argc + 3));
  return Failures != 0;
}
