; Even at -O0 the execution masks of a loop stay in registers: LLVM may lose those that its fast allocator spills.
; RUN: scythe-opt %s -target=amdgcn -arch=gfx1100 -O0 -stage=asm | FileCheck %s --implicit-check-not=v_writelane
target triple = "amdgcn-amd-amdhsa"

declare i64 @__scythe_global_id(i32)

; CHECK: [[LOOP:.LBB0_[0-9]+]]:
; CHECK: s_or_b32 [[DONE:s[0-9]+]], {{.*}}, [[DONE]]
; CHECK: s_and_not1_b32 exec_lo, exec_lo, [[DONE]]
; CHECK: s_cbranch_execnz [[LOOP]]
define void @kernel(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
entry:
  %out = load ptr, ptr %object
  %id = call i64 @__scythe_global_id(i32 0)
  br label %loop
loop:
  %turn = phi i64 [ 0, %entry ], [ %next, %loop ]
  store volatile i64 %turn, ptr %out
  %next = add i64 %turn, 1
  %more = icmp ult i64 %next, %id
  br i1 %more, label %loop, label %done
done:
  ret void
}
