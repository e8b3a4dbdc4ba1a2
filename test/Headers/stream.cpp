// A stream formats as iostreams do, and keeps each work-item's line whole.
// RUN: %clangxx -fsycl -O2 -Wall -Wextra -Werror %s -o %t && %each_device '%t 2>&1 | FileCheck %s --strict-whitespace'
#include <sycl/sycl.hpp>

int main() {
  sycl::queue Queue(sycl::property::queue::in_order{});
  Queue.submit([](sycl::handler &H) {
    sycl::stream Out(1024, 256, H);
    H.single_task([=] {
      // CHECK: a rather long string: -3 2.5 0.125 true x
      Out << "a rather long string: " << -3 << ' ' << 2.5f << ' '
          << sycl::half(0.125f) << ' ' << true << " x" << sycl::endl;
      // CHECK-NEXT: 0xff 3.14 [{{ {3}[n]}}ine char]
      Out << sycl::hex << sycl::showbase << 255 << ' ' << sycl::dec
          << sycl::fixed << sycl::setprecision(2) << 3.14159 << " ["
          << sycl::setw(12) << "nine char" << "]\n";
      // CHECK-NEXT: 1, 2, 3 {4, 5}
      Out << sycl::int3(1, 2, 3) << ' ' << sycl::range(4, 5) << '\n';
    });
  });

  // CHECK-COUNT-64: {{^item [0-9]+ is followed by [0-9]+$}}
  Queue.submit([](sycl::handler &H) {
    sycl::stream Out(4096, 64, H);
    H.parallel_for(64, [=](int Id) {
      Out << "item " << Id << " is followed by " << Id + 1 << sycl::endl;
    });
  });

  // CHECK: warning: a sycl::stream was full
  Queue.submit([](sycl::handler &H) {
    sycl::stream Out(8, 8, H);
    H.parallel_for(1000, [=](int) { Out << '.'; });
  });
  Queue.wait();
}
