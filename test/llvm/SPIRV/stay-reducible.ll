; The edges into a loop meet in a block that no optimiser removes.
; RUN: scythe-opt %s -passes=spirv-stay-reducible | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: loop.preheader:
; CHECK-NEXT: store volatile
; CHECK-NEXT: br label %loop
define void @twoEdges(i1 %which) {
  br i1 %which, label %detour, label %loop
detour:
  br label %loop
loop:
  br label %loop
}
