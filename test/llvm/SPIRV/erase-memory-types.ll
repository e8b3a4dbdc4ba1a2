; Pointers of different origins meet only as pointers to bytes, and memory holds them as integers.
; RUN: scythe-opt %s -passes=spirv-erase-memory-types | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

; CHECK: %slot = alloca [3 x i32], align 4
; CHECK: %[[BYTES:.*]] = getelementptr i8, ptr %slot, i64 0
; CHECK: load i64, ptr addrspace(4)
; CHECK: addrspacecast ptr %[[BYTES]]
; CHECK: icmp eq i64
; CHECK: select
; CHECK: getelementptr inbounds i8, ptr addrspace(4) {{.*}}, i64 8
; CHECK: store i64
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %slot = alloca { float, i24, i8 }, align 4
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %own = addrspacecast ptr %slot to ptr addrspace(4)
  %absent = icmp eq ptr addrspace(4) %p, null
  %either = select i1 %absent, ptr addrspace(4) %own, ptr addrspace(4) %p
  %field = getelementptr inbounds [4 x float], ptr addrspace(4) %either, i64 0, i64 2
  store ptr addrspace(4) %field, ptr addrspace(4) %p
  ret void
}
