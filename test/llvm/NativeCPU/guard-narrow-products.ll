; A product of 16-bit numbers is done in 32 bits.
; RUN: scythe-opt %s -passes=cpu-guard-narrow-products | FileCheck %s
target triple = "x86_64-pc-linux-gnu"

; CHECK: [[PRODUCT:%.*]] = mul <8 x i32>
; CHECK: sext <8 x i32> [[PRODUCT]] to <8 x i64>
define <8 x i64> @square(<8 x i16> %narrow) {
  %x = sext <8 x i16> %narrow to <8 x i64>
  %product = mul <8 x i64> %x, %x
  ret <8 x i64> %product
}
