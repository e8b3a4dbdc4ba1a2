; For Mesa, an access branches on the tag of a generic pointer.
; RUN: scythe-opt %s -passes=spirv-branch-on-atomic-pointers,spirv-tag-generic-pointers | FileCheck %s
target triple = "spirv64-unknown-unknown"

; Null stays null, though zero is an offset.
; CHECK-LABEL: @tag(
; CHECK: %[[OFFSET:.*]] = and i64 %{{.*}}, 4294967295
; CHECK: %[[TAGGED:.*]] = or i64 %[[OFFSET]], -9223372036854775808
; CHECK: %[[NULL:.*]] = icmp eq i64 %[[OFFSET]], 4294967295
; CHECK: select i1 %[[NULL]], i64 0, i64 %[[TAGGED]]
define ptr addrspace(4) @tag(ptr %own) {
  %generic = addrspacecast ptr %own to ptr addrspace(4)
  ret ptr addrspace(4) %generic
}

; No pointer of this module leads to local memory.
; CHECK-LABEL: @unknown(
; CHECK: %[[TAG:.*]] = lshr i64 %{{.*}}, 62
; CHECK: icmp eq i64 %[[TAG]], 2
; CHECK-NOT: addrspace(3)
; CHECK: load i32, ptr %
; CHECK-NOT: addrspace(3)
; CHECK: load i32, ptr addrspace(1) %
; CHECK: phi i32
define i32 @unknown(ptr addrspace(4) %p) {
  %value = load i32, ptr addrspace(4) %p
  ret i32 %value
}

; CHECK-LABEL: @atomic(
; CHECK: load i32, ptr %
; CHECK: store i32 %{{.*}}, ptr %
; CHECK: atomicrmw add ptr addrspace(1)
define i32 @atomic(ptr addrspace(4) %p) {
  %old = atomicrmw add ptr addrspace(4) %p, i32 1 monotonic
  ret i32 %old
}

; CHECK-LABEL: @copy(
; CHECK-DAG: @llvm.memcpy.p0.p0.i64
; CHECK-DAG: @llvm.memcpy.p0.p1.i64
; CHECK-DAG: @llvm.memcpy.p1.p0.i64
; CHECK-DAG: @llvm.memcpy.p1.p1.i64
; CHECK: ret void
define void @copy(ptr addrspace(4) %to, ptr addrspace(4) %from) {
  call void @llvm.memcpy.p4.p4.i64(ptr addrspace(4) %to, ptr addrspace(4) %from, i64 40, i1 false)
  ret void
}

; CHECK-LABEL: @constant(
; CHECK: shl i64
; CHECK: ashr i64
; CHECK-NOT: br
; CHECK: load i32, ptr addrspace(1)
define i32 @constant(ptr addrspace(2) %p) {
  %global = addrspacecast ptr addrspace(2) %p to ptr addrspace(1)
  %value = load i32, ptr addrspace(1) %global
  ret i32 %value
}
