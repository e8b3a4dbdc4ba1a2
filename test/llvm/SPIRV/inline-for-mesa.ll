; A small function is inlined, so that Mesa sees where its pointer leads.
; RUN: scythe-opt %s -passes=spirv-inline-for-mesa | FileCheck %s
target triple = "spirv64-unknown-unknown"

define internal void @set(ptr addrspace(4) %to) noinline {
  store i32 1, ptr addrspace(4) %to
  ret void
}

; CHECK-LABEL: @kernel(
; CHECK: store i32 1, ptr addrspace(4) %generic
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %slot = alloca i32
  %generic = addrspacecast ptr %slot to ptr addrspace(4)
  call void @set(ptr addrspace(4) %generic)
  ret void
}
