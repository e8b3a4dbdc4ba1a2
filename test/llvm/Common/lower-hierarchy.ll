; Variables that work-items write are shared, effects of group scope are left to
; the leader, and barriers stand only between accesses that may meet.
; RUN: scythe-opt %s -passes=lower-hierarchy,stop-failed-groups | FileCheck %s \
; RUN:   --implicit-check-not=alloca --implicit-check-not='call void @__scythe'
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: define void @kernel(
; CHECK: %ticket = atomicrmw
; CHECK-NEXT: store i32 %ticket, ptr addrspace(4) [[BROADCAST:%.*]],
; CHECK: call void @__scythe_work_group_barrier()
; CHECK-NEXT: [[TICKET:%.*]] = load i32, ptr addrspace(4) [[BROADCAST]]
; CHECK: store i32 [[TICKET]], ptr addrspace(4) [[SHARED:%.*]],
; CHECK: %leader{{.*}} = icmp eq i64 {{.*}}, 0
; CHECK-NEXT: call void @__scythe_work_group_barrier()
; CHECK-NEXT: br i1 %leader
; CHECK: %result = load i32, ptr addrspace(4) [[SHARED]]
; CHECK-NEXT: store i32 %result, ptr addrspace(4) %out
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" "scythe-hierarchical" {
  %read = alloca i32
  %written = alloca i32
  %out = load ptr addrspace(4), ptr addrspace(4) %object
  %ticket = atomicrmw add ptr addrspace(4) %out, i32 1 monotonic
  store i32 %ticket, ptr %read
  call void @copy(ptr %read, ptr %written)
  %result = load i32, ptr %written
  store i32 %result, ptr addrspace(4) %out
  ret void
}

define internal void @copy(ptr %from, ptr %to) {
  call void @__scythe_enter_work_items(i1 true)
  %value = load i32, ptr %from
  store i32 %value, ptr %to
  call void @__scythe_leave_work_items()
  ret void
}

declare void @__scythe_enter_work_items(i1)
declare void @__scythe_leave_work_items()
