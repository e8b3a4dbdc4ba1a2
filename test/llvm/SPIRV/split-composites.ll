; Vectors and aggregates are loaded, merged and computed scalar by scalar.
; RUN: scythe-opt %s -passes=spirv-split-composites | FileCheck %s --implicit-check-not='<2 x' --implicit-check-not='{ i8'
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target datalayout = "e-i64:64"
target triple = "spirv64-unknown-unknown"

; CHECK: %[[X:.*]] = load float, ptr addrspace(4) %p, align 8
; CHECK: %[[Y:.*]] = load float, ptr addrspace(4) {{.*}}, align 4
; CHECK: phi float [ %[[Y]],
; CHECK: phi float [ %[[X]],
; CHECK-COUNT-2: fadd float
; CHECK: store i8 1
; CHECK: getelementptr inbounds i8, ptr addrspace(4) %p, i64 8
; CHECK: store i64
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
entry:
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %pair = load <2 x float>, ptr addrspace(4) %p, align 8
  %swapped = shufflevector <2 x float> %pair, <2 x float> poison, <2 x i32> <i32 1, i32 0>
  br label %loop
loop:
  %sum = phi <2 x float> [ %swapped, %entry ], [ %next, %loop ]
  %next = fadd <2 x float> %sum, %pair
  %bits = bitcast <2 x float> %next to i64
  %done = icmp slt i64 %bits, 0
  br i1 %done, label %exit, label %loop
exit:
  %record = insertvalue { i8, i64 } { i8 1, i64 0 }, i64 %bits, 1
  store { i8, i64 } %record, ptr addrspace(4) %p
  ret void
}
