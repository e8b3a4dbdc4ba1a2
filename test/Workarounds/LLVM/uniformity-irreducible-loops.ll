; The uniformity analysis sees needless joins in a loop that lies in one with two entries, and asserts that it has
; none. When this fails, delete compat::UniformityTakesIrreducibleLoops and the code of GPU/AMDGCN.cpp that it guards.
; REQUIRES: llvm-21, assertions
; RUN: not --crash opt -passes='require<uniformity>' -disable-output %s 2>&1 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK: Assertion `Cycle->getHeader() == JoinBlock' failed
define void @loops(i32 %divergent, i1 inreg %uniform) {
entry:
  br i1 %uniform, label %choose, label %left
left:
  br label %join
right:
  br label %join
join:
  br label %loop
loop:
  br i1 %uniform, label %latch, label %choose
latch:
  br label %loop
choose:
  switch i32 %divergent, label %choose [
    i32 0, label %left
    i32 1, label %right
    i32 2, label %exit
  ]
exit:
  ret void
}
