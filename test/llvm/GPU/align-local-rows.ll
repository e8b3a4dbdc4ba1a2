; A loop along a row of local memory gets a second body for aligned rows; one down a column does not.
; RUN: sed s/STEP/1/ %s | scythe-opt -passes=align-local-rows | FileCheck %s --check-prefix=ROW
; RUN: sed s/STEP/%%pitch/ %s | scythe-opt -passes=align-local-rows | FileCheck %s --implicit-check-not=aligned --check-prefix=COLUMN
target triple = "nvptx64-nvidia-cuda"

@tile = external addrspace(3) global [0 x float], align 16

; ROW: and i64 %{{.*}}, 3
; ROW: [[ALIGNED:%.+]] = and i64 %pitch, -4
; ROW: br i1 {{.*}}, label %any.rows.aligned, label %any.rows
; ROW: mul i64 %y, %pitch
; ROW: mul i64 %y.aligned, [[ALIGNED]]
; COLUMN: mul i64 %y, %pitch
define void @kernel(ptr %out, i64 %pitch) "scythe-kernel"="nd_range:1" {
entry:
  %y = load i64, ptr %out
  %row = mul i64 %y, %pitch
  br label %loop
loop:
  %index = phi i64 [ %row, %entry ], [ %next, %loop ]
  %slot = getelementptr float, ptr addrspace(3) @tile, i64 %index
  %value = load float, ptr addrspace(3) %slot
  %next = add i64 %index, STEP
  %more = fcmp one float %value, 0.0
  br i1 %more, label %loop, label %done
done:
  ret void
}
