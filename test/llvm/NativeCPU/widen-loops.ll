; A loop that lanes leave at different times keeps a scalar counter and runs while any is left.
; RUN: scythe-opt -passes=cpu-widen,instsimplify,adce %s | FileCheck %s

; CHECK: loop{{[0-9]*}}:
; CHECK-DAG: phi i64 [ 0,
; CHECK-DAG: phi i32
; CHECK: select <8 x i1> {{.*}}, <8 x i64>
; CHECK: [[ANY:%.+]] = icmp ne i32
; CHECK-NEXT: br i1 [[ANY]], label %loop
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
entry:
  br label %loop
loop:
  %count = phi i64 [ 0, %entry ], [ %next, %loop ]
  %next = add i64 %count, 3
  %again = icmp ult i64 %next, %x
  br i1 %again, label %loop, label %exit
exit:
  %last = phi i64 [ %next, %loop ]
  %own = getelementptr i64, ptr %local, i64 %x
  store i64 %last, ptr %own
  ret void
}
