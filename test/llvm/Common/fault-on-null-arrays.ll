; An access that derives from null is a fault, and ends its block.
; RUN: scythe-opt %s -passes=fault-on-null-arrays | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: c"read or wrote through a null pointer\00"
; CHECK: store i32 1, ptr %valid
; CHECK: call void @__scythe_fault(
; CHECK-NEXT: unreachable
define void @writes(ptr %valid, i64 %i) {
  store i32 1, ptr %valid
  %at = getelementptr i32, ptr null, i64 %i
  store i32 2, ptr %at
  ret void
}
