; A signed 16-bit shift leaves zeros in the upper half of its register, and an operand with sext() would not.
; RUN: scythe-opt %s -target=amdgcn -arch=gfx803 -stage=asm | FileCheck %s --implicit-check-not='sext('
; RUN: scythe-opt %s -target=amdgcn -arch=gfx942 -stage=asm | FileCheck %s --implicit-check-not='sext('
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: mix:
; CHECK: v_ashrrev_i16_e32 [[FIELD:v[0-9]+]], 8,
; CHECK: v_xor_b32_e32 {{.*}}[[FIELD]]
define i32 @mix(i16 %bits, i32 %sum) noinline {
  %field = ashr i16 %bits, 8
  %wide = zext i16 %field to i32
  %mixed = xor i32 %wide, %sum
  ret i32 %mixed
}

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %out = load ptr, ptr %object
  %bits = load volatile i16, ptr %out
  %sum = load volatile i32, ptr %out
  %mixed = call i32 @mix(i16 %bits, i32 %sum)
  store i32 %mixed, ptr %out
  ret void
}
