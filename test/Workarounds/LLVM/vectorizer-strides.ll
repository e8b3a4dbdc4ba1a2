; The load-store vectoriser joins a[i][0] with the element after a[0][i]. When this fails, delete
; Common/SeparateStrides.cpp.
; RUN: opt %s -passes=load-store-vectorizer -S | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK: load <2 x float>, ptr %row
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
