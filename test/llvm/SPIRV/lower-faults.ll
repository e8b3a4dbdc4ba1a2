; A work-item that fails before a barrier meets its group at the one barrier that is left in the loop.
; RUN: scythe-opt %s -passes=number-faults,spirv-lower-faults | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @kernel(
; CHECK: store volatile i64 0, ptr addrspace(3) @failed_round
; CHECK-NEXT: @__scythe_work_group_barrier()
; CHECK-NOT: @__scythe_work_group_barrier()
; CHECK: fault.end:
; CHECK-NEXT: store volatile i64 %round, ptr addrspace(3) @failed_round
; CHECK-NEXT: br label %round.meet
; CHECK: round.meet:
; CHECK: @__scythe_work_group_barrier()
; CHECK-NOT: @__scythe_work_group_barrier()
; CHECK: ret void
; CHECK-NEXT: }
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %value = load i32, ptr addrspace(4) %p
  call void @__scythe_work_group_barrier()
  %bad = icmp eq i32 %value, 0
  br i1 %bad, label %fail, label %rest
fail:
  call void @abort()
  unreachable
rest:
  call void @__scythe_work_group_barrier()
  store i32 %value, ptr addrspace(4) %p
  ret void
}
declare void @abort()
declare void @__scythe_work_group_barrier() convergent
