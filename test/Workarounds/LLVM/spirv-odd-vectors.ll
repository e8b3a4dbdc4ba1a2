; The back end writes a vector of five elements, which SPIR-V lacks. When this fails, see which values
; SPIRV/SplitComposites.cpp still has to split.
; RUN: llc < %s -O0 -filetype=obj | not spirv-val 2>&1 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: Illegal number of components (5) for TypeVector
define spir_kernel void @kernel(ptr addrspace(1) %p) {
  %x = load <5 x i32>, ptr addrspace(1) %p
  %y = add <5 x i32> %x, %x
  store <5 x i32> %y, ptr addrspace(1) %p
  ret void
}
