// PoCL 7.1 gives a kernel the sub-group size that it requires, but reports
// another.
// When this fails, delete the test of isPoCL in checkSubGroupSize, in
// sycl-runtime/backends/opencl/OpenCLProgram.cpp.
//
// REQUIRES: pocl
// RUN: %pocl %s 64 64 describe | FileCheck %s
// CHECK: sub-group size: 64
// CHECK: words: 8 1

__attribute__((intel_reqd_sub_group_size(8)))
kernel void test(global uint *Words) {
  Words[0] = get_sub_group_size();
}
