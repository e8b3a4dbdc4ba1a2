; Callers of builtins are inlined even if they are noinline, and other noinline functions stay.
; RUN: scythe-opt %s -O0 -passes=inline-into-kernels | FileCheck %s --implicit-check-not=@position
; RUN: scythe-opt %s -O2 -passes=inline-into-kernels | FileCheck %s --implicit-check-not=@position
target triple = "spirv64-unknown-unknown"

; CHECK: define internal i64 @twice
define i64 @twice(i64 %x) noinline {
  %y = shl i64 %x, 1
  ret i64 %y
}
define i64 @position() noinline {
  %id = call i64 @__scythe_global_id(i32 0)
  ret i64 %id
}

; CHECK-LABEL: define void @kernel
; CHECK: call i64 @__scythe_global_id(i32 0)
; CHECK: call i64 @twice
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
  %id = call i64 @position()
  %value = call i64 @twice(i64 %id)
  store i64 %value, ptr addrspace(4) %object
  ret void
}
declare i64 @__scythe_global_id(i32)
