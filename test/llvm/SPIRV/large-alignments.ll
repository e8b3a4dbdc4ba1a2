; An alignment past 64 bytes is made by hand, as the back end would garble it.
; RUN: scythe-opt %s -target=spirv -stage=asm | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: OpDecorate %[[SLOT:[0-9]+]] Alignment 64
; CHECK: %[[MASK:[0-9]+]] = OpConstant {{.*}} 127
; CHECK: %[[SLOT]] = OpVariable
; CHECK: OpBitwiseAnd {{.*}} %[[MASK]]
; CHECK: OpStore {{.*}} Aligned 64
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %slot = alloca i32, align 128
  %out = load ptr addrspace(4), ptr addrspace(4) %object
  store ptr %slot, ptr addrspace(4) %out, align 256
  ret void
}
