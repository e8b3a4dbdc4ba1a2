// PoCL 7.1 lets a group share a private array that is used between only one
// pair of barriers, though its value lasts from round to round.
// When this fails, delete keepVariablesPrivate in
// llvm/lib/SYCL/SPIRV/KeepGroupsTogether.cpp.
//
// REQUIRES: pocl
// RUN: %pocl %s 64 64 | FileCheck %s
//
// Right would be 100 101 102.
// CHECK: words: 163 163 163{{ }}

kernel void test(global uint *Words) {
  // After a label Clang marks no lifetimes, which would count as uses.
Start:;
  uint Own[4];
  uint Round = 0;
  barrier(CLK_GLOBAL_MEM_FENCE);
  do {
    if (Words[64 + Round] == 64)
      Own[Words[100] % 4] = 100 + get_global_id(0);
    else
      Words[get_global_id(0)] = Own[Words[104] % 4];
    // Never taken. With a second exit PoCL picks the method that has the fault.
    if (Words[200] == 0) {
      Words[201] = 0;
      return;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
  } while (++Round < Words[130] - 128);
}
