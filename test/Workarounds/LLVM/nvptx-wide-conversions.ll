; The back end wants a library to convert a 128-bit integer to a real. When this fails, delete
; GPU/ExpandWideConversions.cpp.
; RUN: not --crash llc < %s -mcpu=sm_70 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: LLVM ERROR: unsupported library call operation
define double @convert(i128 %whole) {
  %real = sitofp i128 %whole to double
  ret double %real
}
