; Before sm_70 the back end refuses an ordered load, for which a fence would do. When this fails, delete the
; part for loads and stores of expandNVPTXAtomics in GPU/NVPTXAtomics.cpp.
; RUN: not --crash llc < %s -mcpu=sm_60 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: LLVM ERROR: PTX does not support "atomic" for orderings
define i32 @load(ptr %p) {
  %value = load atomic i32, ptr %p acquire, align 4
  ret i32 %value
}
