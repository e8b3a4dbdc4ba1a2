; The back end writes an inttoptr instruction as an OpSpecConstantOp, which Mesa cannot read. When this fails,
; delete SPIRV/HideConstantAddresses.cpp.
; REQUIRES: llvm-22
; RUN: llc < %s -O0 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: OpSpecConstantOp %{{[0-9]+}} ConvertUToPtr
define spir_kernel void @kernel() {
  %p = inttoptr i64 4096 to ptr addrspace(1)
  store i32 1, ptr addrspace(1) %p
  ret void
}
