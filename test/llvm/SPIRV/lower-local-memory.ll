; The accessors' memory is a hidden argument in the local address space.
; RUN: scythe-opt %s -passes=spirv-lower-local-memory | FileCheck %s
target triple = "spirv64-unknown-unknown"

declare ptr addrspace(4) @__scythe_local_memory()

; CHECK: [[LOCAL:%.*]] = call ptr addrspace(3) @__scythe_hidden_local(
; CHECK: addrspacecast ptr addrspace(3) [[LOCAL]] to ptr addrspace(4)
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %memory = call ptr addrspace(4) @__scythe_local_memory()
  store i32 1, ptr addrspace(4) %memory
  ret void
}
