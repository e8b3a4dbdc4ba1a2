; Operations that SPIR-V lacks are rewritten into ones that give the same values.
; RUN: scythe-opt %s -passes=spirv-expand-operations | not grep -E 'call.*(overflow|sat|fshl|bswap|i128|class)'
; RUN: scythe-opt %s -passes='spirv-expand-operations,default<O2>' | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @overflows(
; CHECK-NEXT: ret { i32, i1 } { i32 -2147483648, i1 true }
define { i32, i1 } @overflows() {
  %r = call { i32, i1 } @llvm.smul.with.overflow(i32 65536, i32 32768)
  ret { i32, i1 } %r
}
; CHECK-LABEL: @saturates(
; CHECK-NEXT: ret i8 -128
define i8 @saturates() {
  %r = call i8 @llvm.ssub.sat(i8 -100, i8 100)
  ret i8 %r
}
; CHECK-LABEL: @funnels(
; CHECK-NEXT: ret i8 35
define i8 @funnels() {
  %r = call i8 @llvm.fshl(i8 18, i8 52, i8 12)
  ret i8 %r
}
; CHECK-LABEL: @swaps(
; CHECK-NEXT: ret i32 16777216
define i32 @swaps() {
  %r = call i32 @llvm.bswap(i32 1)
  ret i32 %r
}
; CHECK-LABEL: @counts(
; CHECK-NEXT: ret i128 125
define i128 @counts() {
  %r = call i128 @llvm.ctlz(i128 5, i1 false)
  ret i128 %r
}
; CHECK-LABEL: @classifies(
; CHECK-NEXT: ret <2 x i1> <i1 true, i1 false>
define <2 x i1> @classifies() {
  %r = call <2 x i1> @llvm.is.fpclass(<2 x float> <float -1.0, float 1.0>, i32 8)
  ret <2 x i1> %r
}
