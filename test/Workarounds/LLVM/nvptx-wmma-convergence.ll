; WMMA's intrinsics are not convergent. When this fails, delete convergeMatrixCalls in GPU/NVPTXMatrices.cpp.
; RUN: opt %s -S | FileCheck %s --implicit-check-not=convergent
target triple = "nvptx64-nvidia-cuda"

; CHECK: Function Attrs: {{.*}}memory(argmem: read)
; CHECK-NEXT: declare {{.*}} @llvm.nvvm.wmma.
declare { i32, i32 } @llvm.nvvm.wmma.m16n16k16.load.a.row.stride.s8.p0(ptr, i32)
