; A long copy is a loop of wide words, and then a copy of the rest.
; RUN: scythe-opt %s -passes=expand-long-copies | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: load <4 x i32>
; CHECK: store <4 x i32>
; CHECK: icmp eq i64 {{.*}}, 64
; CHECK: call void @llvm.memcpy{{.*}}, i64 3,
define void @copy(ptr %to, ptr %from) {
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %to, ptr align 16 %from, i64 1027, i1 false)
  ret void
}
