; The back end has no signed addition that reports overflow. When this fails, see which cases of
; SPIRV/ExpandOperations.cpp can go.
; RUN: not llc < %s -O0 2>&1 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: LLVM ERROR: cannot select: {{.*}} G_SADDO
define spir_kernel void @kernel(ptr addrspace(1) %p, i32 %x) {
  %pair = call { i32, i1 } @llvm.sadd.with.overflow.i32(i32 %x, i32 %x)
  %sum = extractvalue { i32, i1 } %pair, 0
  store i32 %sum, ptr addrspace(1) %p
  ret void
}
