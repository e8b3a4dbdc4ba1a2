; A load is invariant if each store promises not to touch its scope.
; RUN: scythe-opt %s -passes=mark-invariant-loads | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: %apart = load {{.*}} !invariant.load
; CHECK: %shared = load
; CHECK-NOT: !invariant.load
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr addrspace(1), ptr %object
  %apart = load i32, ptr addrspace(1) %data, !alias.scope !3
  %shared = load i32, ptr addrspace(1) %data, !alias.scope !4
  store i32 1, ptr addrspace(1) %data, !noalias !3
  ret void
}

!0 = distinct !{!0}
!1 = distinct !{!1, !0}
!2 = distinct !{!2, !0}
!3 = !{!1}
!4 = !{!2}
