; Each request for static local memory gets a variable, and the image their total.
; RUN: scythe-opt %s -passes=allocate-static-local-memory | FileCheck %s
; RUN: scythe-opt %s -passes=allocate-static-local-memory -describe | FileCheck %s --check-prefix=TABLE
target triple = "spirv64-unknown-unknown"

; CHECK-DAG: addrspace(3) global [16 x i8] poison, align 16
; CHECK-DAG: addrspace(3) global [16 x i8] poison, align 16
; CHECK-NOT: call
; TABLE: static local bytes 32
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" {
  %first = call ptr addrspace(4) @__scythe_static_local_memory(i64 16, i64 16)
  %second = call ptr addrspace(4) @__scythe_static_local_memory(i64 16, i64 16)
  store ptr addrspace(4) %first, ptr addrspace(4) %second
  ret void
}
declare ptr addrspace(4) @__scythe_static_local_memory(i64, i64)
