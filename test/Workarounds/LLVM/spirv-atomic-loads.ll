; The back end makes an atomic load or store a plain one. When this fails, see which atomics
; SPIRV/LowerAtomics.cpp can leave alone.
; RUN: llc < %s -O0 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: OpLoad
; CHECK: OpStore
define spir_kernel void @kernel(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %value = load atomic i32, ptr addrspace(1) %p seq_cst, align 4
  store atomic i32 %value, ptr addrspace(1) %q seq_cst, align 4
  ret void
}
