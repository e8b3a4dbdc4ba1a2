; The back end holds the alignment of a variable in a signed byte. When this fails, delete LargestAlignment and
; alignByHand in SPIRV/EraseMemoryTypes.cpp.
; RUN: llc < %s -O0 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: OpDecorate %{{[0-9]+}} Alignment 4294967168
define spir_kernel void @kernel() {
  %slot = alloca i32, align 128
  store volatile i32 1, ptr %slot, align 128
  ret void
}
