; The back end takes the bits that it knows of one byte of a shuffle to hold for all, and so returns zero here. When
; this fails, delete GPU/ExpandByteShuffles.cpp.
; REQUIRES: llvm-21
; RUN: llc < %s -mcpu=sm_70 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: st.param.b32 [func_retval0], 0;
define i32 @high(<4 x i8> %x, <4 x i8> %y, ptr %p) {
  %low = and <4 x i8> %x, splat (i8 15)
  %mixed = shufflevector <4 x i8> %low, <4 x i8> %y, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  %word = bitcast <4 x i8> %mixed to i32
  %high = and i32 %word, 61440
  store i32 %word, ptr %p
  ret i32 %high
}
