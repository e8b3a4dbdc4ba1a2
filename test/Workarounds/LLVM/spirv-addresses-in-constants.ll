; The back end gives the address of an array's element the type of the whole array's. When this fails, see
; whether SPIRV/FlattenVariables.cpp can leave addresses in place.
; RUN: llc < %s -O0 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: %[[ARRAY:[0-9]+]] = OpTypeArray
; CHECK: %[[POINTER:[0-9]+]] = OpTypePointer CrossWorkgroup %[[ARRAY]]
; CHECK: OpSpecConstantOp %[[POINTER]] InBoundsPtrAccessChain
@text = internal addrspace(1) constant [3 x i8] c"hi\00"
@table = internal addrspace(1) constant { i32, ptr addrspace(4) } { i32 1, ptr addrspace(4) addrspacecast (
    ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @text, i64 1) to ptr addrspace(4)) }

define spir_kernel void @kernel(ptr addrspace(1) %p) {
  %first = load i32, ptr addrspace(1) @table
  store i32 %first, ptr addrspace(1) %p
  ret void
}
