// Intel's GPU compiler, of driver 22.43, expands a correctly rounded division
// even if a multiplication would be exact.
// When this fails, delete divideByPowerOfTwo in
// llvm/lib/SYCL/SPIRV/LowerMath.cpp.
//
// REQUIRES: ocloc
// RUN: %intel_gpu_assembly %t %s -options -cl-fp32-correctly-rounded-divide-sqrt | FileCheck %s
// CHECK: math.invm

kernel void test(global float *Values) { Values[0] = Values[1] / 4.0f; }
