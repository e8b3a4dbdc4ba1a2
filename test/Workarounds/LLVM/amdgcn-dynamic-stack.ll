; The back end calls a stack dynamic that has no cycle of calls, unless each function says norecurse. When this
; fails, delete "deny-recursion" in GPU/AMDGCN.cpp.
; RUN: llc < %s -mcpu=gfx90a | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: .uses_dynamic_stack: true
define internal void @leaf(ptr %p) noinline {
  store volatile i32 1, ptr %p
  ret void
}

define internal void @middle(ptr %p) noinline {
  call void @leaf(ptr %p)
  store volatile i32 2, ptr %p
  ret void
}

define amdgpu_kernel void @kernel(ptr %p) {
  call void @middle(ptr %p)
  ret void
}
