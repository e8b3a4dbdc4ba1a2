; Each term of an index is a step of its own, and a product in a local one is narrowed as a whole.
; RUN: scythe-opt %s -passes=spirv-split-addresses | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @global(
; CHECK: %[[ROW:.*]] = getelementptr float, ptr addrspace(1) %p, i64 %row
; CHECK: %[[CELL:.*]] = getelementptr float, ptr addrspace(1) %[[ROW]], i64 %x
; CHECK: %[[WHOLE:.*]] = getelementptr inbounds float, ptr addrspace(1) %p, i64 %index
; CHECK: %[[CHOSEN:.*]] = select i1 %{{.*}}, ptr addrspace(1) %[[WHOLE]], ptr addrspace(1) %[[CELL]]
; CHECK: ret ptr addrspace(1) %[[CHOSEN]]
define ptr addrspace(1) @global(ptr addrspace(1) %p, i64 %x, i64 %y, i64 %pitch) {
  %row = mul i64 %y, %pitch
  %index = add i64 %row, %x
  %cell = getelementptr inbounds float, ptr addrspace(1) %p, i64 %index
  ret ptr addrspace(1) %cell
}

; CHECK-LABEL: @local(
; CHECK: %[[ROW:.*]] = mul i32
; CHECK: %[[SUM:.*]] = add i32 %[[ROW]],
; CHECK: %[[NARROW:.*]] = sext i32 %[[SUM]]
; CHECK: %[[INDEX:.*]] = select i1 %{{.*}}, i64 %index, i64 %[[NARROW]]
; CHECK: getelementptr inbounds float, ptr addrspace(3) %p, i64 %[[INDEX]]
define ptr addrspace(3) @local(ptr addrspace(3) %p, i64 %x, i64 %y, i64 %pitch) {
  %row = mul i64 %y, %pitch
  %index = add i64 %row, %x
  %cell = getelementptr inbounds float, ptr addrspace(3) %p, i64 %index
  ret ptr addrspace(3) %cell
}

; A sum of 32 bits wraps before it is extended.
; CHECK-LABEL: @wrapping(
; CHECK: getelementptr inbounds float, ptr addrspace(1) %p, i32 %index
define ptr addrspace(1) @wrapping(ptr addrspace(1) %p, i32 %x, i32 %y) {
  %index = add i32 %y, %x
  %cell = getelementptr inbounds float, ptr addrspace(1) %p, i32 %index
  ret ptr addrspace(1) %cell
}
