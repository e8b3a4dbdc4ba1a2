; The x86 back end shifts zeros, not the sign, into the high part of a product of 16-bit numbers. When this
; fails, delete NativeCPU/GuardNarrowProducts.cpp.
; REQUIRES: llvm-22
; RUN: llc < %s -mcpu=x86-64-v3 | FileCheck %s
target triple = "x86_64-unknown-linux-gnu"

; CHECK:      vpmulhw
; CHECK-NEXT: vpsrlw $4,
; CHECK-NEXT: retq
define <8 x i16> @high(<8 x i16> %a, <8 x i16> %b) {
  %x = sext <8 x i16> %a to <8 x i64>
  %y = sext <8 x i16> %b to <8 x i64>
  %product = mul <8 x i64> %x, %y
  %shifted = lshr <8 x i64> %product, splat (i64 20)
  %high = trunc <8 x i64> %shifted to <8 x i16>
  ret <8 x i16> %high
}
