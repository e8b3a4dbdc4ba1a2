; The back end lacks intrinsics that OpenCL has a function for. When this fails, see which intrinsics
; SPIRV/LowerMath.cpp can leave alone.
; RUN: not llc < %s -O0 2>&1 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: LLVM ERROR: unable to legalize instruction: {{.*}} G_FLDEXP
define spir_kernel void @kernel(ptr addrspace(1) %p, float %x, i32 %n) {
  %scaled = call float @llvm.ldexp.f32.i32(float %x, i32 %n)
  store float %scaled, ptr addrspace(1) %p
  ret void
}
