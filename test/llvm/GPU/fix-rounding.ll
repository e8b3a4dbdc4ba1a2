; After this pass no optimiser, ptxas included, can change a result.
; RUN: scythe-opt %s -passes=fix-nvptx-rounding | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @fuses(
; CHECK-NEXT:    [[A:%.*]] = fneg float %z
; CHECK-NEXT:    [[B:%.*]] = call float @llvm.fma.f32(float %x, float %y, float [[A]])
; CHECK-NEXT:    [[C:%.*]] = fneg float %x
; CHECK-NEXT:    [[D:%.*]] = call float @llvm.fma.f32(float [[C]], float %y, float [[B]])
; CHECK-NEXT:    [[E:%.*]] = call nnan ninf float @llvm.fma.f32(float %x, float %y, float [[D]])
; CHECK-NEXT:    %strict = fmul float %y, %z
; CHECK-NEXT:    %sum = fadd float %strict, [[E]]
define float @fuses(float %x, float %y, float %z) {
  %product = fmul contract float %x, %y
  %less = fsub contract float %product, %z
  %from = fsub contract float %less, %product
  %negated = fneg float %product
  %twice = fsub fast float %from, %negated
  %strict = fmul float %y, %z
  %sum = fadd contract float %strict, %twice
  ret float %sum
}

; CHECK-LABEL: @hides(
; CHECK:         @llvm.nvvm.div.approx.f(float %x, float %data)
; CHECK:         [[ZERO:%.*]] = load i32, ptr addrspace(4) @__scythe_zero
; CHECK:         [[BITS:%.*]] = xor i32 {{%.*}}, [[ZERO]]
; CHECK:         [[HIDDEN:%.*]] = bitcast i32 [[BITS]] to float
; CHECK:         @llvm.nvvm.sqrt.approx.f(float [[HIDDEN]])
define float @hides(float %x, i32 %count, ptr addrspace(1) %in) {
  %data = load float, ptr addrspace(1) %in
  %quotient = fdiv afn float %x, %data
  %real = sitofp i32 %count to float
  %root = call afn float @llvm.sqrt.f32(float %real)
  %sum = fadd float %quotient, %root
  ret float %sum
}
