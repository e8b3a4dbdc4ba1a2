// A kernel has code for any x86-64 and for AVX2 and AVX-512, less what -march rules out.
// RUN: %cpu_build -O2 -c %s -o %t.o
// RUN: llvm-nm %t.o | FileCheck %s --check-prefixes=BASE,AVX2,AVX512
// RUN: %cpu_build -O2 -march=haswell -c %s -o %t.o
// RUN: llvm-nm %t.o | FileCheck %s --check-prefixes=BASE,AVX2 --implicit-check-not=.avx512
// RUN: %cpu_build -O2 %s -o %t
// RUN: not %on_cpu SCYTHE_CPU_ISA=mmx %t 2>&1 | FileCheck %s --check-prefix=BAD
// BASE-DAG: t __scythe_cpu.{{[^.]*$}}
// AVX2-DAG: t __scythe_cpu.{{.*}}.avx2
// AVX512-DAG: t __scythe_cpu.{{.*}}.avx512
// BAD: SCYTHE_CPU_ISA is 'mmx'; set it to baseline, avx2 or avx512
#include <sycl/sycl.hpp>

int main() try {
  sycl::queue Queue;
  float *Data = sycl::malloc_shared<float>(100, Queue);
  Queue.parallel_for(100, [=](sycl::id<1> I) { Data[I] = I[0]; }).wait();
} catch (const sycl::exception &Error) {
  std::puts(Error.what());
  return 1;
}
