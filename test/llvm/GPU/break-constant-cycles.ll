; A constant that points at itself is filled in by its kernel.
; RUN: scythe-opt %s -passes=break-constant-cycles | llc -mcpu=sm_70 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

@node = internal addrspace(1) constant ptr addrspace(1) @node

; CHECK: mov.b64 {{.*}}, node;
; CHECK: st.{{.*}}global.b64 [node]
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %next = load volatile ptr addrspace(1), ptr addrspace(1) @node
  ret void
}
