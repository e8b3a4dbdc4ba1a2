// An address from the host, and recursion past the limit, are faults that say
// so. The device goes on working.
// RUN: %clangxx -fsycl -O2 %s -o %t && %each_device '%t | FileCheck %s --check-prefixes=CHECK,SHALLOW'
// RUN: %clangxx -fsycl -O0 -fsycl-recursion-depth=129 %s -o %t && %each_device '%t | FileCheck %s --check-prefixes=CHECK,DEEP'
// RUN: not %clangxx -fsycl -fsycl-recursion-depth=0 %s 2>&1 | FileCheck %s --check-prefix=RANGE
// RUN: not %clangxx -fsycl -fsycl-recursion-depth=deep %s 2>&1 | FileCheck %s --check-prefix=RANGE
// RANGE: error: {{.*}}-fsycl-recursion-depth
#include <cstdio>
#include <sycl/sycl.hpp>

static int twice(int X) { return 2 * X; }
static int nest(int N) { return N == 1 ? 1 : nest(N - 1) * 3 % 1001 + N; }
struct Shape {
  virtual int corners() const { return 0; }
};
struct Square : Shape {
  int corners() const override { return 4; }
};

int main() {
  sycl::queue Queue([](const sycl::exception_list &All) {
    for (const std::exception_ptr &Each : All)
      try {
        std::rethrow_exception(Each);
      } catch (const sycl::exception &Fault) {
        std::puts(Fault.what());
      }
  });
  int *Cell = sycl::malloc_shared<int>(1, Queue);
  auto Run = [&](int Given, auto Body) {
    *Cell = Given;
    Queue.single_task([=] { *Cell = Body(*Cell); });
    Queue.wait_and_throw();
    std::printf("result %d\n", *Cell);
  };

  auto *Pointer = sycl::malloc_shared<int (*)(int)>(1, Queue);
  auto Call = [=](int X) { return (X ? *Pointer : twice)(X); };
  // CHECK: called through a function pointer that is null, came from the host
  // CHECK: result 1
  *Pointer = twice;
  Run(1, Call);
  // CHECK: called through a function pointer that is null
  // CHECK: result 2
  *Pointer = nullptr;
  Run(2, Call);

  // CHECK: used a polymorphic object that came from the host
  // CHECK: result 3
  const Shape *Any = new (sycl::malloc_shared<Square>(1, Queue)) Square;
  Run(3, [=](int) { return Any->corners(); });

  // SHALLOW: the recursion of 'nest(int)' went deeper than 128 calls, {{.*}}-fsycl-recursion-depth=N raises it
  // SHALLOW: result 129
  // DEEP-NEXT: result 1
  auto Nest = [](int N) { return int(nest(N) > 0); };
  Run(129, Nest);
  // CHECK-NEXT: result 1
  Run(128, Nest);
}
