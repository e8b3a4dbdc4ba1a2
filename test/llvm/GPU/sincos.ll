; A sine and a cosine of one angle share the reduction of that angle.
; RUN: rm -rf %t && split-file %s %t && mkdir -p %t/cuda/nvvm/libdevice
; RUN: llvm-as %t/libdevice.ll -o %t/cuda/nvvm/libdevice/libdevice.10.bc
; RUN: env CUDA_PATH=%t/cuda scythe-opt %t/kernel.ll -target=nvptx -stage=ir | FileCheck %s
; CHECK: store volatile float 4.0
; CHECK: store volatile float 3.0
; CHECK: store volatile float 1.0

;--- libdevice.ll
define float @__nv_sinf(float %x) {
  ret float 1.0
}
define float @__nv_cosf(float %x) {
  ret float 2.0
}
define void @__nv_sincosf(float %x, ptr %sine, ptr %cosine) {
  store float 3.0, ptr %sine
  store float 4.0, ptr %cosine
  ret void
}

;--- kernel.ll
target triple = "nvptx64-nvidia-cuda"

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
  %x = load volatile float, ptr %data
  %y = load volatile float, ptr %data
  %cosine = call float @llvm.cos.f32(float %x)
  %alone = call float @llvm.sin.f32(float %y)
  %sine = call float @llvm.sin.f32(float %x)
  store volatile float %cosine, ptr %data
  store volatile float %sine, ptr %data
  store volatile float %alone, ptr %data
  ret void
}
