; Math of every shape is linked in from a library, be it the vendor's or libclc.
; REQUIRES: libclc
; RUN: sed s/TRIPLE/nvptx64-nvidia-cuda/ %s > %t.nv.ll
; RUN: sed s/TRIPLE/amdgcn-amd-amdhsa/ %s > %t.amd.ll
; DEFINE: %{check} = FileCheck %s --implicit-check-not=frem --implicit-check-not='declare {{.*}} @{{[^l]|llvm.tan}}'
; RUN: scythe-opt %t.nv.ll -target=nvptx -stage=ir | %{check}
; RUN: scythe-opt %t.amd.ll -target=amdgcn -stage=ir -O0 | %{check}
; RUN: env SCYTHE_NO_GPU_TOOLKITS=1 scythe-opt %t.nv.ll -target=nvptx -stage=ir -O0 | %{check}
; RUN: env SCYTHE_NO_GPU_TOOLKITS=1 scythe-opt %t.amd.ll -target=amdgcn -stage=ir | %{check}
target triple = "TRIPLE"

declare float @remquof(float, float, ptr)
declare double @erf(double)
declare float @sqrtf(float)

; CHECK: define {{.*}} @kernel(
; CHECK: call float @llvm.sqrt.f32(
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
  %x = load volatile float, ptr %data
  %root = call float @sqrtf(float %x)
  %rest = frem float %x, %root
  %remainder = call float @remquof(float %rest, float %x, ptr %data)
  %parts = call { float, i32 } @llvm.frexp.f32.i32(float %remainder)
  %fraction = extractvalue { float, i32 } %parts, 0
  %wide = fpext float %fraction to double
  %error = call double @erf(double %wide)
  store volatile double %error, ptr %data
  %halves = load volatile <2 x half>, ptr %data
  %tangents = call <2 x half> @llvm.tan.v2f16(<2 x half> %halves)
  store volatile <2 x half> %tangents, ptr %data
  ret void
}
