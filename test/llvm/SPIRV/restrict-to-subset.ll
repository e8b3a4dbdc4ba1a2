; What is outside the subset is noted, and what means nothing to a driver is dropped.
; RUN: scythe-opt %s -passes=spirv-restrict-to-subset | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: define internal i32 @function(ptr %from) {
; CHECK-NEXT: load i32, ptr %from, align 4{{$}}
define internal i32 @abs(ptr nonnull %from) nounwind {
  %value = load i32, ptr %from, !invariant.load !{}
  ret i32 %value
}

; CHECK: "scythe-obstacle"="SPIR-V cannot express a value of type i24"
define i24 @odd(i24 %x) {
  ret i24 %x
}
