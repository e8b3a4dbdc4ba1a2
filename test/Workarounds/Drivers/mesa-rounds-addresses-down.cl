// Mesa 26.2.6 on llvmpipe rounds a misaligned local address down.
// When this fails, delete llvm/lib/SYCL/SPIRV/AlignAccesses.cpp.
//
// REQUIRES: mesa
// RUN: %mesa %s 1 1 | FileCheck %s
//
// Right would be 67305985, which is 0x04030201.
// CHECK: words: 50462976{{ }}

typedef uint __attribute__((aligned(1))) packed_uint;
kernel void test(global uint *Words) {
  local uchar Bytes[8];
  for (int I = 0; I < 8; ++I)
    Bytes[I] = Words[I];
  Words[0] = *(local packed_uint *)(Bytes + Words[1]);
}
