; The back end makes a loop of single bytes from a long aligned copy. When this fails, delete
; GPU/ExpandLongCopies.cpp.
; RUN: llc < %s -mcpu=sm_70 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: ld.b8
; CHECK: st.b8
; CHECK: bra
define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 1024, i1 false)
  ret void
}
