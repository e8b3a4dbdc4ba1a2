; A copy of a capture that is only read is the capture itself, and so is a copy of that.
; RUN: scythe-opt %s -passes=read-copies-in-place | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @reads(
; CHECK-NOT: alloca
; CHECK-NOT: memcpy
; CHECK: [[AT:%.*]] = getelementptr i32, ptr addrspace(4) %object, i64 %i
; CHECK: load volatile
; CHECK: load i32, ptr addrspace(4) [[AT]]
define void @reads(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="64:8" "scythe-params"="b0:64" {
  %copy = alloca [16 x i32], align 4
  %again = alloca [16 x i32], align 4
  call void @llvm.memcpy.p0.p4.i64(ptr align 4 %copy, ptr addrspace(4) align 8 %object, i64 64, i1 false), !tbaa.struct !0
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %again, ptr align 4 %copy, i64 64, i1 false)
  %i = load i64, ptr addrspace(4) %object
  %at = getelementptr i32, ptr %again, i64 %i
  %other = load volatile i32, ptr addrspace(4) %object
  %value = load i32, ptr %at
  ret void
}

; CHECK-LABEL: @writes(
; CHECK: memcpy
; CHECK: store i32 1, ptr %copy
define void @writes(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="64:8" "scythe-params"="b0:64" {
  %copy = alloca [16 x i32], align 4
  call void @llvm.memcpy.p0.p4.i64(ptr align 4 %copy, ptr addrspace(4) align 8 %object, i64 64, i1 false), !tbaa.struct !0
  store i32 1, ptr %copy
  ret void
}

!0 = !{}
