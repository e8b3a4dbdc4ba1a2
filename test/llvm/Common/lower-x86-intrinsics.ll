; x86's minimum gives its second operand for a NaN, as a select does.
; RUN: scythe-opt %s -passes=lower-x86-intrinsics | FileCheck %s --implicit-check-not=llvm.x86
target triple = "nvptx64-nvidia-cuda"

; CHECK: [[LESS:%.*]] = fcmp olt <4 x float> %a, %b
; CHECK: select <4 x i1> [[LESS]], <4 x float> %a, <4 x float> %b
define <4 x float> @least(<4 x float> %a, <4 x float> %b) {
  %least = call <4 x float> @llvm.x86.sse.min.ps(<4 x float> %a, <4 x float> %b)
  ret <4 x float> %least
}
