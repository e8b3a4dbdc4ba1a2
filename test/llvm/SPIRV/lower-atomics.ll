; Atomics keep their scope and order, and those on floats need no extension.
; RUN: scythe-opt %s -passes=spirv-lower-atomics | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

; CHECK: __spirv_AtomicUMax{{.*}}%p, i32 2, i32 0, i32 5)
; CHECK: __spirv_AtomicLoad{{.*}}%p, i32 1, i32 770)
; CHECK: __spirv_AtomicStore{{.*}}%p, i32 0, i32 772, i64
; CHECK: atomic.retry:
; CHECK: fadd float
; CHECK: __spirv_AtomicCompareExchange
; CHECK: br i1 {{.*}}, label %atomic.done, label %atomic.retry
; CHECK: __spirv_MemoryBarrier{{.*}}(i32 1, i32 784)
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  atomicrmw umax ptr addrspace(4) %p, i32 5 syncscope("workgroup") monotonic
  %link = load atomic ptr addrspace(4), ptr addrspace(4) %p syncscope("device") acquire, align 8
  store atomic ptr addrspace(4) %link, ptr addrspace(4) %p release, align 8
  atomicrmw fadd ptr addrspace(4) %p, float 1.0 monotonic
  fence syncscope("device") seq_cst
  ret void
}
