; A scope that the headers announce reaches the next atomic on every path, and no later one.
; RUN: scythe-opt %s -passes=apply-atomic-scopes | FileCheck %s --implicit-check-not=__scythe_atomic_scope
target triple = "nvptx64-nvidia-cuda"

declare void @__scythe_atomic_scope(i32)

define void @f(ptr %p, i1 %ordered, i32 %unknown) {
  call void @__scythe_atomic_scope(i32 1)
  br i1 %ordered, label %strong, label %weak
strong:
; CHECK: atomicrmw add ptr %p, i32 1 syncscope("device") seq_cst
  atomicrmw add ptr %p, i32 1 seq_cst
  br label %rest
weak:
; CHECK: atomicrmw add ptr %p, i32 1 syncscope("device") monotonic
  atomicrmw add ptr %p, i32 1 monotonic
  br label %rest
rest:
; CHECK: fence acquire
  fence acquire
; CHECK: fence syncscope("block") release
  call void @__scythe_atomic_scope(i32 3)
  fence release
; CHECK: fence seq_cst
  call void @__scythe_atomic_scope(i32 %unknown)
  fence seq_cst
  ret void
}
