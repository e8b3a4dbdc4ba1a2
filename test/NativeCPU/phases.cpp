// The code between barriers gets its own loops only if all units take one way.
// RUN: %cpu_build -O2 %s -o %t && %each_isa %t
// RUN: %cpu_build -O2 -march=x86-64-v4 -fsycl-device-only -S -emit-llvm -fno-discard-value-names %s -o - \
// RUN:   -mllvm -print-after=cpu-work-item-loops 2>%t.ll >/dev/null
// RUN: FileCheck %s --check-prefix=TOGETHER < %t.ll
// RUN: FileCheck %s --check-prefix=APART < %t.ll
// TOGETHER: define {{.*}}Together{{.*}}.avx512(
// TOGETHER-NOT: {{^(round|[}])}}
// TOGETHER: {{^}}phase
// APART: define {{.*}}Apart{{.*}}.avx512(
// APART-NOT: {{^(phase|[}])}}
// APART: {{^}}round
#include "Inputs/expect.h"
#include <sycl/sycl.hpp>

using Item = sycl::nd_item<3>;

int main() {
  sycl::queue Queue;
  int *Out = sycl::malloc_shared<int>(1024, Queue);
  for (const sycl::range<3> Group :
       {sycl::range<3>(2, 3, 32), {1, 4, 16}, {2, 2, 24}, {1, 1, 64}}) {
    const int Size = int(Group.size()), Rounds = 5;
    auto Run = [&](auto *Name, auto Body) {
      Queue.submit([&](sycl::handler &Handler) {
        sycl::local_accessor<int> Shared(Size + 1, Handler);
        Handler.parallel_for<std::remove_pointer_t<decltype(Name)>>(
            sycl::nd_range<3>(Group, Group), [=](Item I) {
              const int Id = int(I.get_local_linear_id());
              Out[Id] = Body(I, &Shared[0], Id);
            });
      });
      Queue.wait();
    };

    // The counter and the flag are shared; what the inner loop leaves is not.
    Run(static_cast<class Together *>(nullptr),
        [=](Item I, int *Shared, int Id) {
          int Value = Id, Last = 0;
          for (int K = 0; K <= int(I.get_local_id(1)); ++K)
            Last += K * Rounds ^ 1;
          for (int Round = 1;; ++Round) {
            Shared[Id] = Value;
            if (Id == 0)
              Shared[Size] = Round == Rounds;
            sycl::group_barrier(I.get_group());
            Value = Shared[Id + 1 < Size ? Id + 1 : 0] + Round;
            const bool IsDone = Shared[Size];
            sycl::group_barrier(I.get_group());
            if (IsDone)
              return Value + 1000 * Last;
          }
        });
    expect("together", Out, Size, [&](int Id) {
      int Last = 0;
      for (int K = 0; K <= int(Id / Group[2] % Group[1]); ++K)
        Last += K * Rounds ^ 1;
      return (Id + Rounds) % Size + 15 + 1000 * Last;
    });

    Run(static_cast<class Apart *>(nullptr), [=](Item I, int *Shared, int Id) {
      if (Id >= 32)
        return -1;
      Shared[Id] = Id;
      sycl::group_barrier(I.get_group());
      return Shared[31 - Id];
    });
    expect("apart", Out, Size, [](int Id) { return Id < 32 ? 31 - Id : -1; });
  }
}
