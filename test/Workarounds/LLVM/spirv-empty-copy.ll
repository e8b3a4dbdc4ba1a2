; The back end writes a copy of no bytes, which SPIR-V forbids. When this fails, let expandIntrinsic in
; SPIRV/ExpandOperations.cpp keep such a memcpy.
; RUN: llc < %s -O0 -filetype=obj | not spirv-val 2>&1 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: Size operand {{.*}} cannot be a constant zero
define spir_kernel void @kernel(ptr addrspace(1) %p) {
  %slot = alloca i64
  call void @llvm.memcpy.p0.p1.i64(ptr %slot, ptr addrspace(1) %p, i64 0, i1 false)
  ret void
}
