// PoCL 7.1 crashes as it compiles a loop that has two entries and follows a
// barrier.
// When this fails, delete llvm/lib/SYCL/SPIRV/StayReducible.cpp.
//
// REQUIRES: pocl
// RUN: %pocl %s 64 64 | FileCheck %s
// CHECK: built
// CHECK-NOT: words
// CHECK: status: 139

kernel void test(global uint *Words) {
  const size_t Id = get_global_id(0);
  uint Value = Words[Id], Turns = Value % 3;
  barrier(CLK_GLOBAL_MEM_FENCE);
  if (Value & 1)
    goto Middle;
Top:
  Value ^= Words[64 + Value % 61];
Middle:
  Value += Words[64 + Value % 59];
  if (Turns--)
    goto Top;
  Words[Id] = Value;
}
