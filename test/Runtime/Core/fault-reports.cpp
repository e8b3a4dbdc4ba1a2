// A kernel fault ends the program, with as much detail as the debug level has.
// RUN: %compile -fsycl-bounds-check -g0 %s -o %t.0
// RUN: %compile -fsycl-bounds-check -g1 %s -o %t.1
// RUN: %compile -fsycl-bounds-check -g2 %s -o %t.2
// RUN: %each_device 'not %t.0 2>&1 | FileCheck %s --check-prefixes=CHECK,G0'
// RUN: %each_device 'not %t.1 2>&1 | FileCheck %s --check-prefixes=CHECK,MORE,G1'
// RUN: %each_device 'not %t.2 2>&1 | FileCheck %s --check-prefixes=CHECK,MORE,G2'
#include "expect.h"

// CHECK: submitted
// CHECK-NEXT: error: exception thrown during kernel execution on device '{{.+}}'
// G0-NEXT: Compile with -g1
// MORE-NEXT: index 12 is out of range for an accessor with a range of 12
// MORE-NEXT: in work-item (2, 3) of the kernel at {{.*}}fault-reports.cpp:
// G1-NEXT: Compile with -g2 for a device stack trace
// G2-NEXT: Device stack trace:

// G2-NEXT: [1] store at {{.*}}fault-reports.cpp:[[@LINE+2]]
static void store(const sycl::accessor<int> &Cells, sycl::item<2> At) {
  Cells[At.get_linear_id() + 1] = 1;
}

int main() {
  sycl::buffer<int> Data(12);
  sycl::queue().submit([&](sycl::handler &Group) {
    const sycl::accessor Cells(Data, Group);
    // G2-NEXT: [2] {{.*}} at {{.*}}fault-reports.cpp:[[@LINE+1]]
    Group.parallel_for({3, 4}, [=](sycl::item<2> At) { store(Cells, At); });
  });
  std::puts("submitted");
  // CHECK-NOT: carried on
  std::printf("carried on with %d\n", sycl::host_accessor(Data)[1]);
}
