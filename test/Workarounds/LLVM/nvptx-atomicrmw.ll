; The back end drops the order and the scope of a read-modify-write. When this fails, delete their part of
; expandNVPTXAtomics in GPU/NVPTXAtomics.cpp.
; RUN: llc < %s -mcpu=sm_70 -mattr=+ptx63 | FileCheck %s --implicit-check-not=fence --implicit-check-not=membar
target triple = "nvptx64-nvidia-cuda"

; CHECK: atom.add.u32
define i32 @add(ptr %p) {
  %old = atomicrmw add ptr %p, i32 1 seq_cst
  ret i32 %old
}
