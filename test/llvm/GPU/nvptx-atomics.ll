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
