; A function that is no kernel gets its ids from its caller.
; RUN: scythe-opt %s -passes=pass-queries-down | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare i64 @__scythe_global_id(i32)

; CHECK: define internal i64 @twice(i64 [[ID:%.*]]) {
; CHECK-NEXT: add i64 [[ID]], [[ID]]
define internal i64 @twice() {
  %first = call i64 @__scythe_global_id(i32 0)
  %second = call i64 @__scythe_global_id(i32 0)
  %sum = add i64 %first, %second
  ret i64 %sum
}

; CHECK: [[ASKED:%.*]] = call i64 @__scythe_global_id(i32 0)
; CHECK-NEXT: call i64 @twice(i64 [[ASKED]])
define void @kernel(ptr %object) "scythe-kernel"="range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %sum = call i64 @twice()
  ret void
}
