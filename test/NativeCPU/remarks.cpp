// -Rpass=sycl tells each kernel's widths, and -Rpass-missed=sycl what is slow.
// DEFINE: %{build} = %cpu_build -O2 -c %s
// DEFINE: %{check} = FileCheck %s --implicit-check-not=remark:
// RUN: %{build} -o %t.o -Rpass=sycl -fno-caret-diagnostics 2>&1 | %{check} --check-prefix=WIDE
// RUN: %{build} -o %t.o -Rpass-missed='^s.*l$' -fno-caret-diagnostics 2>&1 | %{check} --check-prefix=SLOW
// RUN: %{build} -o %t.o -Rpass=sycl -Rno-pass -Rpass-missed=sycl2 2>&1 | count 0
// RUN: %{build} -o %t.o -Rpass-missed=sycl -O0 2>&1 | FileCheck %s --check-prefix=O0

// The code stays the same.
// RUN: %{build} -fsycl-device-only -S -o %t.plain.s
// RUN: %{build} -fsycl-device-only -S -o %t.s -Rpass=sycl -Rpass-missed=sycl 2>/dev/null
// RUN: cmp %t.s %t.plain.s
#include <sycl/sycl.hpp>

template <char> class Odd;

int lookUp(const int *Table, int Index) {
  // SLOW: remarks.cpp:[[@LINE+1]]:10: remark: load becomes a gather for AVX-512 and AVX2, in kernel 'Odd<'%'>' [-Rpass-missed=sycl]
  return Table[Index];
}

void launch(sycl::queue &Queue, const int *In, int *Out) {
  // WIDE: remarks.cpp:[[@LINE+4]]:37: remark: kernel 'Odd<'%'>' is vectorised for AVX-512, 16 work-items at a time [-Rpass=sycl]
  // WIDE: remarks.cpp:[[@LINE+3]]:37: remark: kernel 'Odd<'%'>' is vectorised for AVX2, 16 work-items
  // O0: remark: kernel 'Odd<'%'>' is not vectorised: optimisation is off
  // O0-NEXT: [[@LINE+1]] | Queue.parallel_for<Odd
  Queue.parallel_for<Odd<'%'>>(100, [=](size_t I) {
    const int X = lookUp(In, In[I]);
    // SLOW: remarks.cpp:[[@LINE+2]]:12: remark: store becomes a loop over the lanes for AVX2,
    // SLOW: remarks.cpp:[[@LINE+1]]:12: remark: store becomes a scatter for AVX-512,
    Out[X] = X / In[I + 1] / In[I + 2];
  });

  // SLOW: remarks.cpp:[[@LINE+1]]:{{.*}}: remark: kernel 'Alone' is not vectorised: it runs as one work-item
  Queue.single_task<class Alone>([=] { *Out = 1; });

  // SLOW: remarks.cpp:[[@LINE+1]]:{{.*}}: remark: kernel 'Locks' is not vectorised: it may hold a spin lock
  Queue.parallel_for<class Locks>(100, [=](size_t I) {
    const sycl::atomic_ref<int, sycl::memory_order::acq_rel,
                           sycl::memory_scope::device>
        Lock(Out[I / 2]);
    while (Lock.exchange(1))
      ;
  });
}
