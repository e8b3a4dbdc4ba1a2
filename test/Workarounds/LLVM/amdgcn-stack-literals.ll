; The back end folds a stack address into an instruction that has a literal already. When this fails, delete
; GPU/HideStackAddresses.cpp.
; REQUIRES: llvm-21
; RUN: not llc < %s -mcpu=gfx90a -O1 2>&1 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: instruction requires too many immediate constants
define amdgpu_kernel void @kernel() {
  %first = alloca [64 x i8], align 8, addrspace(5)
  %aligned = alloca [256 x i8], align 128, addrspace(5)
  %generic = addrspacecast ptr addrspace(5) %aligned to ptr
  %outer = getelementptr i8, ptr %generic, i32 8
  %inner = getelementptr i8, ptr %outer, i32 64
  call void @use(ptr %inner)
  br label %next
next:
  store volatile ptr %outer, ptr addrspace(5) %first
  ret void
}
declare void @use(ptr)
