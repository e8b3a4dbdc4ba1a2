; libclc is wrong at zero, among denormals and for huge exponents. The optimiser runs it on constants. When this
; fails, delete that function's case in GPU/RepairLibclc.cpp.
; REQUIRES: libclc, llvm-22
; RUN: library=$(ls -U {%llvm_prefix,/usr}/{share,lib}/clc/nvptx64--.bc 2>/dev/null | sed -n 1p || true)
; RUN: llvm-link --only-needed --internalize %s $library | opt -O3 -inline-threshold=100000 -S | FileCheck %s
target triple = "nvptx64--"

; It should be 0.5.
; CHECK-LABEL: @test_ldexp(
; CHECK-NEXT: ret float 0.000000e+00
declare float @_Z5ldexpfi(float, i32)
define float @test_ldexp() {
  %result = call float @_Z5ldexpfi(float 0x36A0000000000000, i32 148)
  ret float %result
}

; It should be 2^-140.
; CHECK-LABEL: @test_exp2(
; CHECK-NEXT: ret float 0.000000e+00
declare float @_Z4exp2f(float)
define float @test_exp2() {
  %result = call float @_Z4exp2f(float -140.0)
  ret float %result
}

; It should be a denormal.
; CHECK-LABEL: @test_erfc(
; CHECK-NEXT: ret float 0.000000e+00
declare float @_Z4erfcf(float)
define float @test_erfc() {
  %result = call float @_Z4erfcf(float 9.5)
  ret float %result
}

; It should be -0.
; CHECK-LABEL: @test_atan(
; CHECK-NEXT: ret double 0.000000e+00
declare double @_Z4atand(double)
define double @test_atan() {
  %result = call double @_Z4atand(double -0.0)
  ret double %result
}

; It should be 0.
; CHECK-LABEL: @test_pow(
; CHECK-NEXT: ret double 0x{{[0-9A-F]+}}
declare double @_Z3powdd(double, double)
define double @test_pow() {
  %result = call double @_Z3powdd(double 0x0010000000000000, double 1.0e45)
  ret double %result
}

; It should be minus infinity.
; CHECK-LABEL: @test_tgamma(
; CHECK-NEXT: ret double 0x7FF0000000000000
declare double @_Z6tgammad(double)
define double @test_tgamma() {
  %result = call double @_Z6tgammad(double -0.0)
  ret double %result
}
