; StructurizeCFG hoists the input of a phi, and then gives the phi the value of another path. When this fails,
; delete PinPhiInputs in Common/BackEndPassManager.cpp.
; REQUIRES: llvm-22
; RUN: opt %s -passes='inline,instcombine<no-verify-fixpoint>,simplifycfg' -S | FileCheck %s -DRESULT=77
; RUN: opt %s -passes=structurizecfg | opt -passes='inline,instcombine<no-verify-fixpoint>,simplifycfg' -S \
; RUN:   | FileCheck %s -DRESULT=3
target triple = "amdgcn-amd-amdhsa"

define internal i32 @pick(i64 %word, i1 %first, i1 %second) {
entry:
  br i1 %first, label %between, label %low
between:
  br label %test
test:
  br i1 %second, label %low, label %join
low:
  %half = trunc i64 %word to i32
  br label %join
join:
  %result = phi i32 [ 3, %test ], [ %half, %low ]
  ret i32 %result
}

; CHECK: ret i32 [[RESULT]]
define i32 @both() {
  %result = call i32 @pick(i64 77, i1 true, i1 true)
  ret i32 %result
}
