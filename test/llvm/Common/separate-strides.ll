; Addresses with one base and one index, but two strides, are not merged.
; RUN: scythe-opt %s -passes=separate-strides | opt -passes=load-store-vectorizer -S | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK-LABEL: @transposed
; CHECK-NOT: load <
define float @transposed(ptr %base, i32 %a, i32 %b) {
  %narrow = mul i32 %a, %b
  %i = zext i32 %narrow to i64
  %row = getelementptr inbounds [8 x float], ptr %base, i64 %i
  %column = getelementptr inbounds float, ptr %base, i64 %i
  %next = getelementptr inbounds i8, ptr %column, i64 4
  %x = load float, ptr %row, align 8
  %y = load float, ptr %next, align 4
  %sum = fadd float %x, %y
  ret float %sum
}

; CHECK-LABEL: @oneStride
; CHECK: getelementptr inbounds [8 x float]
define ptr @oneStride(ptr %base, i32 %narrow) {
  %i = zext i32 %narrow to i64
  %row = getelementptr inbounds [8 x float], ptr %base, i64 %i
  ret ptr %row
}
