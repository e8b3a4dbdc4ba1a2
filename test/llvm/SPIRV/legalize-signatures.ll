; No function passes anything but scalars.
; RUN: scythe-opt %s -passes=spirv-legalize-signatures | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

define internal i128 @square(i128 %x) noinline {
  %y = mul i128 %x, %x
  ret i128 %y
}

; CHECK-LABEL: define internal spir_func void @scribble(ptr align 8 %copy)
; CHECK: %[[OWN:.*]] = alloca [4 x i64], align 8
; CHECK: memcpy{{.*}}%[[OWN]], ptr align 8 %copy, i64 32
; CHECK: store volatile i64 0, ptr %[[OWN]]
define internal void @scribble(ptr byval([4 x i64]) align 8 %copy) noinline {
  store volatile i64 0, ptr %copy
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK: mul i128
; CHECK: call spir_func void @scribble(ptr align 8 %local)
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %local = alloca [4 x i64]
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %x = load i128, ptr addrspace(4) %p
  %y = call i128 @square(i128 %x)
  store i128 %y, ptr addrspace(4) %p
  call void @scribble(ptr byval([4 x i64]) align 8 %local)
  ret void
}
