; si-peephole-sdwa extends the sign of a 16-bit shift into an upper half that must be zero. When this fails,
; take it out of FaultyPasses in GPU/AMDGCN.cpp.
; RUN: llc < %s -mcpu=gfx942 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: v_xor_b32_sdwa v0, sext(v0), v1 {{.*}} src0_sel:BYTE_1
define i32 @mix(i16 %bits, i32 %sum) {
  %field = ashr i16 %bits, 8
  %wide = zext i16 %field to i32
  %mixed = xor i32 %wide, %sum
  ret i32 %mixed
}
