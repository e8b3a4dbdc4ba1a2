; The back end stores four bytes for a 24-bit integer. When this fails, see which widths SPIRV/SplitIntegers.cpp
; still has to split.
; RUN: llc < %s -O0 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: %[[WORD:[0-9]+]] = OpTypeInt 32 0
; CHECK: %[[VALUE:[0-9]+]] = OpLoad %[[WORD]]
; CHECK-NEXT: OpStore %{{[0-9]+}} %[[VALUE]]
define spir_kernel void @kernel(ptr addrspace(1) %p, ptr addrspace(1) %q) {
  %value = load i24, ptr addrspace(1) %p
  store i24 %value, ptr addrspace(1) %q
  ret void
}
