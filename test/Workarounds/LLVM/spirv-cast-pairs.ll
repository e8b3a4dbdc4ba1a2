; The back end folds a truncation and an extension into a mask of the wrong width. When this fails, delete
; SPIRV/FoldCasts.cpp.
; REQUIRES: llvm-22
; RUN: llc < %s -O0 -filetype=obj | not spirv-val 2>&1 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: Expected operands to have the same bit width as Result Type: BitwiseAnd
define spir_kernel void @kernel(ptr addrspace(1) %p, i64 %x) {
  %short = trunc i64 %x to i16
  %unsigned = zext i16 %short to i32
  store i32 %unsigned, ptr addrspace(1) %p
  ret void
}
