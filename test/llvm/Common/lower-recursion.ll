; A recursion becomes a loop with a stack of its own, with a fault if it goes too deep.
; RUN: scythe-opt %s -passes=lower-recursion,inline-lowered-calls,globaldce | FileCheck %s --implicit-check-not=@sum
target triple = "nvptx64-nvidia-cuda"

define internal i32 @sum(i32 %n) {
  %last = icmp eq i32 %n, 0
  br i1 %last, label %done, label %more
more:
  %less = sub i32 %n, 1
  %rest = call i32 @sum(i32 %less)
  %all = add i32 %rest, %n
  ret i32 %all
done:
  ret i32 0
}

; CHECK: define void @kernel(
; CHECK: call i32 @__scythe_recursion(i32 %n,
; CHECK: define internal i32 @__scythe_recursion(
; CHECK-NOT: call i32
; CHECK: alloca [{{[0-9]+}} x i8], {{.*}} !scythe.stack
; CHECK-NOT: call i32
; CHECK: call void @__scythe_explained_fault(
; CHECK-NOT: call i32
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %out = load ptr, ptr %object
  %n = load i32, ptr %out
  %sum = call i32 @sum(i32 %n)
  store i32 %sum, ptr %out
  ret void
}
