; The C functions that no device has get definitions that compute the right values.
; RUN: scythe-opt %s -passes='lower-library-calls,default<O2>' | FileCheck %s
target triple = "spirv64-unknown-unknown"
@word = private addrspace(1) constant [7 x i8] c"scythe\00"
@other = private addrspace(1) constant [7 x i8] c"scyphi\00"

; CHECK-LABEL: @length(
; CHECK: ret i64 6
define i64 @length() {
  %n = call i64 @strlen(ptr addrspace(1) @word)
  ret i64 %n
}

; CHECK-LABEL: @order(
; CHECK: ret i32 4
define i32 @order() {
  %n = call i32 @memcmp(ptr addrspace(1) @word, ptr addrspace(1) @other, i64 6)
  ret i32 %n
}

; CHECK-LABEL: @quotient(
; CHECK: ret { double, double } { double 3.000000e+00, double -1.000000e+00 }
define { double, double } @quotient() {
  %z = call { double, double } @__divdc3(double 8.0, double 4.0, double 2.0, double 2.0)
  ret { double, double } %z
}

; CHECK-LABEL: @line(
; CHECK: @printf(
define void @line() {
  call i32 @puts(ptr addrspace(1) @word)
  ret void
}
declare i64 @strlen(ptr addrspace(1))
declare i32 @memcmp(ptr addrspace(1), ptr addrspace(1), i64)
declare i32 @puts(ptr addrspace(1))
declare { double, double } @__divdc3(double, double, double, double)
