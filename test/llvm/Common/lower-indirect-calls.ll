; An indirect call is a switch over the functions of its type, and else a fault.
; RUN: scythe-opt %s -passes=lower-indirect-calls | FileCheck %s --implicit-check-not=@other
target triple = "nvptx64-nvidia-cuda"

@scythe.addresses = appending constant [2 x { i64, i64, ptr }] [
  { i64, i64, ptr } { i64 16, i64 0, ptr @fits }, { i64, i64, ptr } { i64 32, i64 0, ptr @other }]
declare i32 @scythe.indirect.0(i64, i32)

define internal i32 @fits(i32 %x) {
  ret i32 %x
}

define internal void @other() {
  ret void
}

; CHECK: call i32 @__scythe_dispatch(i64 %address, i32 1)
; CHECK: switch i64
; CHECK-NEXT: i64 16, label
; CHECK-NEXT: ]
; CHECK: call void @__scythe_explained_fault(
; CHECK: call i32 @fits(
define i32 @calls(i64 %address) {
  %result = call i32 @scythe.indirect.0(i64 %address, i32 1)
  ret i32 %result
}
