; Without work-groups, each work-item is a group of its own.
; RUN: scythe-opt %s -passes=lower-groups-of-one | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i64 @__scythe_local_size(i32)
declare void @__scythe_work_group_barrier()

; CHECK-LABEL: @alone(
; CHECK-NEXT: store i64 1,
define void @alone(ptr %object) "scythe-kernel"="range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  call void @__scythe_work_group_barrier()
  %size = call i64 @__scythe_local_size(i32 0)
  store i64 %size, ptr %object
  ret void
}

; CHECK-LABEL: @grouped(
; CHECK-NEXT: call void @__scythe_work_group_barrier()
define void @grouped(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  call void @__scythe_work_group_barrier()
  ret void
}
