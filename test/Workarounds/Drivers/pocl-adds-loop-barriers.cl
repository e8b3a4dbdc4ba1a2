// PoCL 7.1 puts barriers into a loop that only some work-items reach, and then
// all of them run it.
// When this fails, delete hideUniformity in
// llvm/lib/SYCL/SPIRV/KeepGroupsTogether.cpp, and the tests of loops for PoCL
// in DriverFaults.cpp.
//
// REQUIRES: pocl
// RUN: %pocl %s 64 64 | FileCheck %s
//
// Right would be 3100 101 3102 103.
// CHECK: words: 3100 3101 3102 3103{{ }}

kernel void test(global uint *Words) {
  volatile global uint *Own = Words + get_local_id(0);
  const uint Turns = Words[65] - 62;
  if (Words[64] == 0 || *Own % 2 == 0)
    for (uint I = 0; I < Turns; ++I)
      *Own += 1000;
  *Own += 100;
}
