; The back end drops the scope of a compare-and-swap. When this fails, delete compat::NVPTXScopesCompareAndSwap
; and the code of GPU/NVPTXAtomics.cpp that it guards.
; REQUIRES: llvm-21
; RUN: llc < %s -mcpu=sm_70 -mattr=+ptx63 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: atom.relaxed.cas.b32
define void @swap(ptr %p) {
  cmpxchg ptr %p, i32 0, i32 1 monotonic monotonic
  ret void
}
