// Intel's CPU runtime 2026.2 stores a wrong value when it moves a store out of
// a loop, in a kernel that it does not vectorise.
// When this fails, delete pinLoops in
// llvm/lib/SYCL/SPIRV/KeepGroupsTogether.cpp.
//
// REQUIRES: intel-cpu
// RUN: %intel_cpu %s 64 64 | FileCheck %s
//
// Right would be 0 100 101 102 103.
// CHECK: words: 0 101 102 103 104{{ }}

__attribute__((vec_type_hint(float4))) kernel void test(global uint *Words) {
  const uint Id = get_global_id(0), Last = get_local_size(0) % 6;
  uint Own[6] = {0};
  for (uint I = 0, End = Words[Id] % 5; I < End; ++I) {
    Own[Id % 6] = 9;
    Own[Last] = 100 + I;
  }
  Words[Id] = Own[Last];
}
