; Which functions of libdevice are called; each of these gives its own number.
; RUN: rm -rf %t && split-file %s %t && mkdir -p %t/cuda/nvvm/libdevice
; RUN: llvm-as %t/libdevice.ll -o %t/cuda/nvvm/libdevice/libdevice.10.bc
; RUN: env CUDA_PATH=%t/cuda scythe-opt %t/kernel.ll -target=nvptx -stage=ir | FileCheck %s

; A sine and a cosine of one angle share the reduction of that angle.
; CHECK: store volatile float 4.0
; CHECK: store volatile float 3.0
; CHECK: store volatile float 1.0
; Only a power that may be approximate comes from a logarithm.
; CHECK: store volatile float 5.0
; CHECK: fmul float %y, 6.0
; The helper of a double's power is inlined.
; CHECK-NOT: @__internal_accurate_pow
; CHECK: store volatile double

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
define float @__nv_powf(float %x, float %y) {
  ret float 5.0
}
define float @__nv_fast_log2f(float %x) {
  ret float 6.0
}
define float @__nv_exp2f(float %x) {
  ret float %x
}
define internal double @__internal_accurate_pow(double %x, double %y) noinline {
  %same = call double @llvm.arithmetic.fence.f64(double %x)
  ret double %same
}
define double @__nv_pow(double %x, double %y) {
  %power = call double @__internal_accurate_pow(double %x, double %y)
  ret double %power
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
  %exact = call float @llvm.pow.f32(float %y, float %x)
  store volatile float %exact, ptr %data
  %rough = call afn float @llvm.pow.f32(float %x, float %y)
  store volatile float %rough, ptr %data
  %wide = load volatile double, ptr %data
  %power = call double @llvm.pow.f64(double %wide, double %wide)
  store volatile double %power, ptr %data
  ret void
}
