; The back end refuses a constant that points at itself. When this fails, delete GPU/BreakConstantCycles.cpp.
; RUN: not --crash llc < %s -mcpu=sm_70 2>&1 | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: LLVM ERROR: Circular dependency found in global variable set
@node = addrspace(1) constant ptr addrspace(1) @node
