; The back end copies 16 aligned bytes in two halves. When this fails, see whether expandSmallCopies in
; GPU/ExpandSmallCopies.cpp still gains anything.
; RUN: llc < %s -mcpu=sm_70 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK-COUNT-2: st.b64
define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 16, i1 false)
  ret void
}
