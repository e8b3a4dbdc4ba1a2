; Variables become words, and a kernel fills in the addresses that they hold.
; RUN: scythe-opt %s -passes=spirv-flatten-variables | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

; CHECK: @numbers = internal addrspace(1) constant [1 x i64] [i64 8589934593]
; CHECK: @table = internal addrspace(1) global [2 x i64] [i64 7, i64 0]
@numbers = addrspace(1) constant [2 x i32] [i32 1, i32 2]
@table = addrspace(1) constant <{ i8, ptr addrspace(1) }> <{ i8 7, ptr addrspace(1) @numbers }>

; CHECK-LABEL: @kernel(
; CHECK-NEXT: call spir_func void @fill()
; CHECK: define internal spir_func void @fill()
; CHECK: load atomic
; CHECK: store i64 ptrtoint (ptr addrspace(1) @numbers to i64), {{.*}}@table, i64 1), align 1
; CHECK: store atomic
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  store volatile ptr addrspace(1) @table, ptr addrspace(4) %p
  ret void
}
