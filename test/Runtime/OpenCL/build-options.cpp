// Fast math reaches division, and a GPU builds a kernel again only for ids that need 64 bits.
// RUN: mkdir -p %t.lib
// RUN: %host_cxx -std=c++17 -shared -fPIC -I%root/sycl-runtime %S/Inputs/strict-driver.cpp -o %t.lib/libOpenCL.so.1
// DEFINE: %{build} = %clangxx -fsycl -fsycl-targets=spir64 -O2 %s -o %t
// DEFINE: %{run} = %on_opencl LD_LIBRARY_PATH=%t.lib MOCK_FLOATS=191 MOCK_MODULE=%t.spv %t
// RUN: %{build} && %{run} | FileCheck %s --check-prefixes=CHECK,EXACT
// RUN: spirv-dis %t.spv | FileCheck %s --check-prefix=WIDE
// RUN: %{build} -ffast-math && %{run} | FileCheck %s --implicit-check-not=options
// RUN: %{build} -ffast-math -DPRAGMA && %{run} | FileCheck %s --check-prefixes=CHECK,EXACT
// WIDE: OpSpecConstant %uint 1
#include <sycl/sycl.hpp>

#ifdef PRAGMA
#pragma clang fp reciprocal(off)
#endif

int main() {
  sycl::queue Queue;
  float *Data = sycl::malloc_device<float>(3, Queue);
  // CHECK: build
  // EXACT-NEXT: options: -cl-fp32-correctly-rounded-divide-sqrt
  // CHECK-NEXT: launch 256x1
  // CHECK-NEXT: launch 2147483648x1
  // CHECK-NEXT: build
  // EXACT-NEXT: options: -cl-fp32-correctly-rounded-divide-sqrt
  // CHECK-NEXT: launch 4294967296x1
  // CHECK-NEXT: launch 256x1
  // CHECK-NEXT: launch 8589934592x1
  for (const int Bits : {8, 31, 32, 8, 33})
    Queue
        .parallel_for(1UL << Bits,
                      [=](std::size_t I) { Data[I] = Data[1] / Data[2]; })
        .wait();
  sycl::free(Data, Queue);
}
