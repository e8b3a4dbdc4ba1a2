// The checks and the decomposer also load into stock Clang.
// DEFINE: %{stock} = %stock_clang -fsycl -fsycl-device-only -fsyntax-only -isystem %build/include -fplugin=%build/lib/ScytheSema.so
// RUN: %{stock} -fplugin-arg-scythe-params %s | FileCheck %s
// RUN: not %{stock} -DBY_REFERENCE %s 2>&1 | FileCheck %s --check-prefix=ERROR
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, int *Out, int Gain) {
  // CHECK: kernel Scale
  // CHECK-NEXT: offset 0, size 8: Out (int *)
  // CHECK-NEXT: offset 8, size 4: Gain (int)
  Q.single_task<class Scale>([=] { *Out *= Gain; });
#ifdef BY_REFERENCE
  // ERROR: error: kernel cannot capture 'Gain' by reference
  Q.single_task([Out, &Gain] { *Out = Gain; });
#endif
}
