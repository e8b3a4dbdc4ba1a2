; A float atomic gets a further image for Intel's GPUs, with their extension and with no message.
; RUN: scythe-opt %s -target=spirv -stage=image -o %t 2>&1 | count 0
; RUN: grep -aq SPV_EXT_shader_atomic_float_add %t
; RUN: sed 's/fadd/xchg/' %s | scythe-opt -target=spirv -stage=image | not grep -a SPV_
target triple = "spirv64-unknown-unknown"

define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %sum = load ptr addrspace(4), ptr addrspace(4) %object
  atomicrmw fadd ptr addrspace(4) %sum, float 1.0 monotonic
  ret void
}
