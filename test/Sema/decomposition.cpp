// How each kind of capture becomes parameters, and what the targets make of them.
// RUN: %clangxx -fsycl -O2 -fsyntax-only -Rsycl-kernel-params %s 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>

struct Packet {
  unsigned Low : 3, High : 7;
  short Port;
  int *Target;
  double Weight;
};
struct Point {
  float X, Y;
};
struct Table {
  int *Rows[1000];
};

void launch(sycl::handler &H, bool Flag, float Scale, Packet P, Point At,
            sycl::accessor<int> Out, Table T) {
  // CHECK: decomposition.cpp:{{[0-9:]+}} remark: kernel 'lambda in launch' captures 40 bytes, as 6 parameters
  // CHECK-NEXT: offset size kind path type
  // CHECK-NEXT: 0 1 integer Flag bool
  // CHECK-NEXT: 4 4 float Scale float
  // CHECK-NEXT: 8 4 block P.Low .. P.Port bytes
  // CHECK-NEXT: 16 8 pointer P.Target int *
  // CHECK-NEXT: 24 8 float P.Weight double
  // CHECK-NEXT: 32 8 block At Point
  // CHECK-NEXT: spir64: total 25 bytes of the limit of {{[0-9]+}}; dropped P.Weight
  // CHECK-NEXT: native_cpu: reads all 40 bytes in place

  H.single_task(
      [Flag, Scale, P, At] { *P.Target = Flag + Scale + P.High + At.Y; });

  // CHECK: 0 8 pointer Out sycl::accessor<int>
  // CHECK: dropped {{.*}}Out.offset
  H.single_task([Out] { Out[0] = 1; });

  // CHECK: 0 8000 block T.Rows int *[1000]
  // CHECK-NEXT: spir64: spilled to device memory
  H.single_task([T] { *T.Rows[**T.Rows] = 1; });
}
