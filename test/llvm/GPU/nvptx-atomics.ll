; A read-modify-write keeps its order and scope in PTX.
; RUN: scythe-opt %s -passes=expand-nvptx-atomics | llc -mcpu=sm_70 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: relaxed(
; CHECK-NOT:     fence
; CHECK:         atom.global.add.f32
; CHECK-NOT:     fence
; CHECK:         ret;
define void @relaxed(ptr addrspace(1) %p, float %x) {
  atomicrmw fsub ptr addrspace(1) %p, float %x syncscope("device") monotonic
  ret void
}

; CHECK-LABEL: ordered(
; CHECK:         fence.sc.gpu;
; CHECK:         atom.global.max.s32
; CHECK:         fence.acq_rel.gpu;
define void @ordered(ptr addrspace(1) %p) {
  atomicrmw max ptr addrspace(1) %p, i32 1 syncscope("device") seq_cst
  ret void
}

; CHECK-LABEL: system(
; CHECK:         atom.sys.add.u64
; CHECK:         atom.shared.add.u32
define void @system(ptr addrspace(1) %p, ptr addrspace(3) %local) {
  atomicrmw sub ptr addrspace(1) %p, i64 1 monotonic
  atomicrmw add ptr addrspace(3) %local, i32 1 monotonic
  ret void
}

; CHECK-LABEL: swaps(
; CHECK:         fence.sc.sys;
; CHECK:         atom.{{.*}}sys.{{.*}}cas.b64
; CHECK:         atom.{{.*}}sys.{{.*}}cas.b32
; CHECK:         atom.{{.*}}sys.{{.*}}cas.b32
; CHECK:         atom.{{.*}}sys.{{.*}}cas.b32
define void @swaps(ptr addrspace(1) %p, float %x) {
  cmpxchg ptr addrspace(1) %p, i64 0, i64 1 seq_cst seq_cst
  cmpxchg ptr addrspace(1) %p, i8 0, i8 1 monotonic monotonic
  atomicrmw fmin ptr addrspace(1) %p, float %x monotonic
  atomicrmw add ptr addrspace(1) %p, i16 1 monotonic
  ret void
}
