; A change of width never feeds another.
; RUN: scythe-opt %s -passes=spirv-fold-casts,dce | FileCheck %s --implicit-check-not=i16
target triple = "spirv64-unknown-unknown"

; CHECK: %[[LOW:.*]] = trunc i64 %x to i32
; CHECK: and i32 %[[LOW]], 65535
; CHECK: %[[TOP:.*]] = shl i64 %x, 48
; CHECK: ashr i64 %[[TOP]], 48
define void @casts(i64 %x, ptr %out) {
  %short = trunc i64 %x to i16
  %unsigned = zext i16 %short to i32
  store i32 %unsigned, ptr %out
  %signed = sext i16 %short to i64
  store i64 %signed, ptr %out
  ret void
}
