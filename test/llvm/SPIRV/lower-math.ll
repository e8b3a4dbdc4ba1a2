; C's math functions and LLVM's intrinsics become OpenCL's.
; RUN: scythe-opt %s -passes=spirv-lower-math | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

; CHECK: __spirv_ocl_erff(float
; CHECK: %[[EXPONENT:.*]] = load i32
; CHECK: store i32 %[[EXPONENT]], ptr addrspace(4) %p
; CHECK: __spirv_ocl_roundf(float
; CHECK-NEXT: fptosi
; CHECK: fpext half
; CHECK-NEXT: __spirv_ocl_sqrtf(float
; CHECK-NEXT: fptrunc
; CHECK: __spirv_ocl_popcountl(i64
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %x = load float, ptr addrspace(4) %p
  %error = call float @erff(float %x)
  %fraction = call float @frexpf(float %error, ptr addrspace(4) %p)
  %whole = call i64 @llroundf(float %fraction)
  %small = sitofp i64 %whole to half
  %root = call half @llvm.sqrt(half %small)
  %back = fptoui half %root to i64
  %ones = call i64 @llvm.ctpop(i64 %back)
  store volatile i64 %ones, ptr addrspace(4) %p
  ret void
}
declare float @erff(float)
declare float @frexpf(float, ptr addrspace(4))
declare i64 @llroundf(float)
