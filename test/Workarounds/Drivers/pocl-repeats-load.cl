// PoCL 7.1 repeats a load after a barrier, rather than keep its value.
// When this fails, delete the test of isCollective for PoCL in
// checkInstructions, in llvm/lib/SYCL/SPIRV/DriverFaults.cpp.
//
// REQUIRES: pocl
// RUN: %pocl %s 64 64 | FileCheck %s
//
// Right would be 63 down to 0.
// CHECK: words: 63 62 {{.*}} 33 32 32 33 {{.*}} 62 63{{$}}

kernel void test(global uint *Words) {
  const size_t Id = get_global_id(0);
  const uint Opposite = Words[63 - Id];
  barrier(CLK_GLOBAL_MEM_FENCE);
  Words[Id] = Opposite;
}
