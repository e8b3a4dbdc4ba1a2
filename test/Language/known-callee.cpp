// A callee that shows costs what a direct call does, and the calls of one
// recursion share a stack.
// RUN: %clangxx -fsycl -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 -O2 -S %s -o %t.ptx
// RUN: FileCheck %s --check-prefix=POINTER < %t.ptx
// RUN: FileCheck %s --check-prefix=VIRTUAL < %t.ptx
// RUN: FileCheck %s --check-prefix=STACK < %t.ptx
#include <sycl/sycl.hpp>

static int times77(int X) { return 77 * X; }
static int apply(int (*Function)(int), int X) { return Function(X); }
struct Shape {
  virtual int area() const { return 0; }
};
struct Strip : Shape {
  explicit Strip(int Length) : Length(Length) {}
  int area() const override { return 55 * Length; }
  int Length;
};
static int areaOf(const Shape &Any) { return Any.area(); }

static int descend(const sycl::nd_item<1> &Item, int N) {
  volatile int Kept[250];
  Kept[N] = N;
  sycl::group_barrier(Item.get_group());
  return N ? descend(Item, N - 1) + Kept[N] : 0;
}

void launch(sycl::queue &Queue, int *Cell) {
  // POINTER-LABEL: .entry sycl_Pointer_
  // POINTER-NOT: {{call|bra|\.local}}
  // POINTER: mul.lo.s32 {{.*}}, 77;
  // POINTER-NOT: {{call|bra}}
  // POINTER: ret;
  Queue.single_task<class Pointer>([=] { *Cell = apply(times77, *Cell); });
  // VIRTUAL-LABEL: .entry sycl_Virtual_
  // VIRTUAL-NOT: {{call|bra|\.local}}
  // VIRTUAL: mul.lo.s32 {{.*}}, 55;
  // VIRTUAL-NOT: {{call|bra}}
  // VIRTUAL: ret;
  Queue.single_task<class Virtual>([=] { *Cell = areaOf(Strip(*Cell)); });
  // 128 frames of a little over 1,000 bytes.
  // STACK-LABEL: .entry sycl_Stack_
  // STACK: __local_depot{{[0-9]+}}[1{{[23][0-9][0-9][0-9][0-9]}}];
  Queue.parallel_for<class Stack>(sycl::nd_range<1>(1, 1), [=](auto Item) {
    Cell[0] = descend(Item, Cell[0]);
    Cell[1] = descend(Item, Cell[1]);
  });
}
