; For Mesa, constants leave global memory, and one that holds addresses goes on the stack.
; RUN: scythe-opt %s -passes=spirv-move-constants,globaldce | FileCheck %s --implicit-check-not='addrspace(1) {{global|constant}}'
target triple = "spirv64-unknown-unknown"

; CHECK: @[[NUMBERS:numbers.*]] = internal addrspace(2) constant [1 x i64] [i64 8589934593]
; CHECK: @[[TABLE:table.*]] = internal addrspace(2) constant [2 x i64] [i64 7, i64 0]
@numbers = addrspace(1) constant [2 x i32] [i32 1, i32 2]
@table = addrspace(1) constant { i64, ptr addrspace(1) } { i64 7, ptr addrspace(1) @numbers }

; CHECK-LABEL: @kernel(
; CHECK: %[[SLOT:.*]] = alloca [2 x i64]
; CHECK: call void @llvm.memcpy{{.*}}%[[SLOT]], {{.*}}@[[TABLE]], i64 16
; CHECK: %[[COPY:.*]] = addrspacecast ptr %[[SLOT]] to ptr addrspace(1)
; CHECK: store i64 {{.*}}@[[NUMBERS]]
; CHECK: load volatile i64, ptr addrspace(1) %[[COPY]]
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %first = load volatile i64, ptr addrspace(1) @table
  ret void
}
