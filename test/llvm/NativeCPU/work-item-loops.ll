; A barrier ends a work-item's turn, and a value that crosses it lives in the frame.
; RUN: scythe-opt -passes=cpu-work-item-loops %s | FileCheck %s
declare void @__scythe_work_group_barrier()

; CHECK: define void @kernel(ptr %object, ptr %launch, ptr %local, ptr noalias %private, ptr %work)
; CHECK: %value = load i32
; CHECK-NEXT: [[SLOT:%.+]] = getelementptr inbounds i8, ptr %frame, i64 4
; CHECK-NEXT: store i32 %value, ptr [[SLOT]]
; CHECK: resume:
; CHECK-NEXT: [[SLOT:%.+]] = getelementptr inbounds i8, ptr %frame, i64 4
; CHECK-NEXT: load i32, ptr [[SLOT]]
; CHECK: i32 1, label %resume
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
  %own = getelementptr i32, ptr %local, i64 %x
  %value = load i32, ptr %own
  call void @__scythe_work_group_barrier()
  store i32 %value, ptr %local
  ret void
}
