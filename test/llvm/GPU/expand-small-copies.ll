; A small copy is written out in the widest pieces.
; RUN: scythe-opt %s -passes=expand-small-copies | FileCheck %s --implicit-check-not='call void'
target triple = "nvptx64-nvidia-cuda"

; CHECK: load <4 x i32>
; CHECK: load i32
; CHECK: store <4 x i32>
; CHECK: store i32
define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 20, i1 false)
  ret void
}
