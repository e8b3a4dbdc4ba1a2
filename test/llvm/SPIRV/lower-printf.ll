; A format gets OpenCL's lengths and address space, and needs no extension.
; RUN: scythe-opt %s -passes=spirv-lower-printf | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
; RUN: scythe-opt %s -target=spirv -stage=asm | not grep OpExtension
target triple = "spirv64-unknown-unknown"
@format = private addrspace(1) constant [24 x i8] c"%zu %lld %lf %*d %% %s\0A\00"
@word = private addrspace(1) constant [3 x i8] c"hi\00"

; CHECK-DAG: addrspace(2) constant {{.*}} c"%lu %ld %f %5d %% %s\0A\00"
; CHECK-DAG: addrspace(2) constant {{.*}} c"hi\00"
; CHECK: __spirv_ocl_printf{{.*}}, i64 1, i64 2, double 3.100000e+00, i32 4, ptr addrspace(2)
define void @first(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format, i64 1, i64 2, double 3.1, i32 5, i32 4, ptr addrspace(1) @word)
  ret void
}
define void @second(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @word)
  ret void
}
; A device may have no doubles.
; CHECK: __spirv_ocl_printf{{.*}}, float %x, float 3.000000e+00)
@reals = private addrspace(1) constant [6 x i8] c"%f %g\00"
define void @third(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %x = load float, ptr addrspace(4) %object
  %promoted = fpext float %x to double
  call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @reals, double %promoted, double 3.0)
  ret void
}
declare i32 @printf(ptr addrspace(1), ...)
