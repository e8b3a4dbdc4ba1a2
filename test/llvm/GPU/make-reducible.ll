; A loop with two entries gets one.
; RUN: scythe-opt %s -passes=make-reducible | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: entry:
; CHECK: br label %irr.guard
define void @twoEntries(i1 %which) {
entry:
  br i1 %which, label %first, label %second
first:
  br label %second
second:
  br label %first
}
