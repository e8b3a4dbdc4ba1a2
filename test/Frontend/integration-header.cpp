// The header is the same for every target, and g++ takes it.
// RUN: %clangxx -fsycl -fsyntax-only -fsycl-int-header=%t.h %s
// RUN: FileCheck %s < %t.h
// RUN: %clangxx -fsycl -fsyntax-only -fsycl-targets=nvidia_gpu_sm_90 -fsycl-int-header=%t.nvptx.h %s
// RUN: %clangxx -fsycl -fsyntax-only -fsycl-targets=amd_gpu_gfx90a -fsycl-int-header=%t.amdgcn.h %s
// RUN: cmp %t.h %t.nvptx.h && cmp %t.h %t.amdgcn.h
// RUN: g++ -std=c++17 -Wall -Wextra -Werror -fsyntax-only -I %build/include -x c++ %t.h
// RUN: sed 's/^    5, __symbols/    6, __symbols/' %t.h > %t.newer.h
// RUN: not %clangxx -fsycl -fsycl-host-only -fsyntax-only -include %t.newer.h %s 2>&1 | FileCheck %s --check-prefix=NEWER
#include <sycl/sycl.hpp>

struct Stage {
  long double Tolerance;
  sycl::local_accessor<int> Scratch;
};

void launch(sycl::handler &H, int *Out, const Stage (&Stages)[3]) {
  H.parallel_for<class Blend>(sycl::nd_range<1>(4, 4), [Out, Stages](auto) {
    *Out = Stages[1].Scratch[0];
  });
}
// CHECK: integration header, format 5.
// CHECK: __params_0[] = {
// CHECK-NEXT: {__param_kind::__pointer, 0, 8, "Out"},
// CHECK-NEXT: {__param_kind::__block, 16, [[#SIZE:]], "Stages"},
// CHECK: __captures_0[] = {
// CHECK-NEXT: {0, 8, 0x{{[0-9a-f]+}}, "Out"},
// CHECK: __sites_0[] = {
// CHECK-NEXT: {__site_kind::__array, 16, 3, [[#div(SIZE, 3)]], 1},
// CHECK-NEXT: {__site_kind::__local_accessor, 16, 0, 0, 0},
// CHECK: {"sycl_Blend_{{[0-9a-f]+}}",
// CHECK-NEXT: "Blend", "{{.*}}integration-header.cpp", {{[0-9]+}},
// CHECK-NEXT: __launch_kind::__nd_range, 1,
// CHECK: __symbols[] = {
// CHECK-NEXT: {__symbol_kind::__kernel, 0, 0x{{[0-9a-f]+}}, "Blend", &__kernels[0], 0},
// NEWER: error: the integration header has format version 6, which this compiler cannot read
