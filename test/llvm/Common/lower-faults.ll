; All of a kernel's faults share one report, and a kernel that cannot fault pays nothing.
; RUN: scythe-opt %s -passes=number-faults,lower-faults | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @safe(
; CHECK-NEXT: ret void
define void @safe(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
  ret void
}

; CHECK-LABEL: @risky(
; CHECK-COUNT-2: br label %fault
; CHECK: %[[RECORD:.*]] = call ptr addrspace(1) @__scythe_hidden_global
; CHECK: load atomic i32, ptr addrspace(1) %[[RECORD]] monotonic
; CHECK: cmpxchg ptr addrspace(1) %[[RECORD]], i32 0, i32 1
; CHECK-NOT: cmpxchg
define void @risky(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
  %which = load i1, ptr addrspace(4) %object
  br i1 %which, label %aborts, label %traps
aborts:
  call void @abort()
  unreachable
traps:
  call void @llvm.trap()
  unreachable
}
declare void @abort()
