; A load of local memory waits for the sub-group if no barrier follows a store.
; RUN: scythe-opt -passes=cpu-implicit-lockstep %s | FileCheck %s
declare void @__scythe_work_group_barrier()

; CHECK: store i32 1
; CHECK-NEXT: call void @__scythe_sub_group_barrier()
; CHECK-NEXT: %unordered = load
; CHECK-NEXT: call void @__scythe_work_group_barrier()
; CHECK-NEXT: %ordered = load
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
  %own = getelementptr i32, ptr %local, i64 %x
  store i32 1, ptr %own
  %unordered = load i32, ptr %local
  call void @__scythe_work_group_barrier()
  %ordered = load i32, ptr %local
  ret void
}
