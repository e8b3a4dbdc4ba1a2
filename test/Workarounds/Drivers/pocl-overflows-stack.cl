// PoCL 7.1 keeps a group's private memory on one thread's stack, and crashes if
// it does not fit. Here that is 16 MiB, on a stack of 8.
// When this fails, delete fitIntoStack in
// sycl-runtime/backends/opencl/OpenCLProgram.cpp.
//
// REQUIRES: pocl
// RUN: %pocl %s 64 64 | FileCheck %s
// CHECK: built
// CHECK-NOT: words
// CHECK: status: 139

kernel void test(global uint *Words) {
  volatile uint Own[1 << 16];
  for (uint I = 0; I < 1 << 16; I += 512)
    Own[I] = I;
  barrier(CLK_GLOBAL_MEM_FENCE);
  Words[get_global_id(0)] = Own[Words[512]];
}
