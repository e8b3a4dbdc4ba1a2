// -pedantic warns of each use that goes beyond SYCL 2020, with its call chain.
// RUN: %sycl_verify -pedantic %s
// RUN: %sycl_verify -Wsycl-extensions %s
// RUN: %clangxx -fsycl -fsyntax-only -Wall -Wextra -Werror %s
// RUN: %clangxx -fsycl -fsyntax-only -pedantic-errors -Wno-sycl-extensions %s
// RUN: not %clangxx -fsycl -fsyntax-only -pedantic-errors %s 2>&1 | FileCheck %s
#include <cstdlib>
#include <sycl/sycl.hpp>
#include <xmmintrin.h>

// CHECK: pedantic.cpp:[[#@LINE+4]]:{{.*}} error: SYCL 2020 does not let device code be recursive
// CHECK: note: 'fall' is called here by 'start'
// CHECK: note: in the kernel launched here
// expected-warning@+1 {{be recursive, but 'fall' leads back to itself}}
static int fall(int N) { return N ? fall(N - 1) : 0; }
static int start(int N) { return fall(N); }
static int twice(int X) { return 2 * X; }
struct Shape {
  virtual int corners() const { return 0; }
};

void launch(sycl::queue &Queue, int *Out, const Shape *Any, const char *Text) {
  Queue.single_task([=] {
    Out[0] = start(Out[0]);
    // expected-warning@+1 {{make a pointer to function 'twice'}}
    int (*const Pointer)(int) = Out[1] ? twice : nullptr;
    // expected-warning@+1 {{call through function pointer 'Pointer'}}
    Out[1] = Pointer(1);
    // expected-warning@+1 {{call virtual function 'Shape::corners'}}
    Out[2] = Any->corners();
    // expected-warning@+1 {{call 'atoi'}}
    Out[3] = std::atoi(Text);
    // expected-warning@+1 {{use the x86 intrinsic}}
    Out[4] = __builtin_ia32_movmskps(__m128{float(Out[4])});
  });
}
