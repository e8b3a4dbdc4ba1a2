; Integers of odd widths keep their values, and touch only their own bytes.
; RUN: scythe-opt %s -passes=spirv-split-integers | FileCheck %s --implicit-check-not=i24 --implicit-check-not=i100
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @copies(
; CHECK: load i16, ptr %from
; CHECK: load i8,
; CHECK: store i16 {{.*}}, ptr %to
; CHECK: store i8
; CHECK-NEXT: ret void
define void @copies(ptr %to, ptr %from) {
  %bits = load i24, ptr %from
  store i24 %bits, ptr %to
  ret void
}
; CHECK-LABEL: @divides(
; CHECK-NEXT: ret i32 -3
define i32 @divides() {
  %quotient = sdiv i24 -7, 2
  %r = sext i24 %quotient to i32
  ret i32 %r
}
; CHECK-LABEL: @borrows(
; CHECK-NEXT: ret i64 -17
define i64 @borrows() {
  %power = shl i100 1, 94
  %difference = sub i100 -1, %power
  %top = ashr i100 %difference, 90
  %r = trunc i100 %top to i64
  ret i64 %r
}
; CHECK-LABEL: @compares(
; CHECK-NEXT: ret i1 true
define i1 @compares() {
  %r = icmp slt i100 -1, 1
  ret i1 %r
}
