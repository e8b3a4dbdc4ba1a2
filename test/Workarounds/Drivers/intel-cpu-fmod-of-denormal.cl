// Intel's CPU runtime 2026.2 gives a denormal back whole when it is divided by
// itself.
// When this fails, delete the case of fmod in callAsInC, in
// llvm/lib/SYCL/SPIRV/LowerMath.cpp.
//
// REQUIRES: intel-cpu
// RUN: %intel_cpu %s 1 1 | FileCheck %s
//
// Right would be 0.
// CHECK: words: 2796200{{ }}

kernel void test(global uint *Words) {
  const float X = as_float(Words[4] * 0xaaaaa);
  const float Same = as_float(Words[8] / 2 * 0xaaaaa);
  Words[0] = as_uint(fmod(X, Same));
}
