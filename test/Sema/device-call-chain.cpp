// An offence comes with the calls that lead to it, and one inside a library is shown at the user's call.
// RUN: not %clangxx -fsycl -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=error:
#include <sycl/sycl.hpp>

static int checked(int X) {
  // CHECK: [[@LINE+1]]:22: error: device code cannot throw an exception
  return X > 0 ? X : throw X;
}
// CHECK: [[@LINE+1]]:40: note: 'checked' is called here by 'doubled'
static int doubled(int X) { return 2 * checked(X); }

void launch(sycl::queue &Q, int *Out) {
  // CHECK: [[@LINE+3]]:30: note: 'doubled' is called here by the kernel
  // CHECK: [[@LINE+2]]:5: note: in the kernel launched here
  // CHECK: note: with '-fsycl-kernel-exceptions'
  Q.single_task([=] { *Out = doubled(*Out); });
  // CHECK: [[@LINE+1]]:{{.*}} error: device code cannot allocate {{.*}} (inside 'std::vector<int>::
  Q.single_task([=] { std::vector<int> Values(*Out); });
}
