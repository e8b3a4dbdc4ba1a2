// ptxas miscompiles a loop with two entries, so none reaches it, optimised or not.
// DEFINE: %{build} = %clangxx -fsycl-device-only -fsycl-targets=nvidia_gpu_sm_90 -S %s -o -
// RUN: %{build} -O0 | %python %S/Inputs/count_irreducible.py | FileCheck %s
// RUN: %{build} -O2 | %python %S/Inputs/count_irreducible.py | FileCheck %s
// CHECK: {{^}}0 of {{[1-9][0-9]*}} are irreducible
#include <sycl/sycl.hpp>

[[gnu::noinline]] static unsigned duffsDevice(const unsigned *From,
                                              unsigned Count) {
  unsigned Sum = 0, Rounds = (Count + 2) / 3;
  switch (Count % 3) {
  case 0:
    do {
      Sum += *From++;
    case 2:
      Sum ^= *From++;
    case 1:
      Sum *= *From++;
    } while (--Rounds);
  }
  return Sum;
}

void launch(sycl::queue Q, unsigned *Cells, const unsigned *Table) {
  Q.parallel_for(64, [=](sycl::id<1> I) {
    unsigned Value = Cells[I], Turns = Value % 3;
    if (Value & 1)
      goto Middle;
  Top:
    Value ^= Table[Value % 61];
  Middle:
    Value += Table[Value % 59] / (Turns + 1);
    if (Turns--)
      goto Top;
    Cells[I] = Value;
  });
  Q.parallel_for(
      64, [=](sycl::id<1> I) { Cells[I] = duffsDevice(Table, Cells[I]); });
}
