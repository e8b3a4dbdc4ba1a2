; A range is guarded by its true size, and a kernel that uses sub-groups asks for 32 lanes.
; RUN: scythe-opt %s -passes=mark-used-aspects,spirv-lower-group-functions,spirv-lower-work-items | FileCheck %s
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-dis | FileCheck %s --check-prefix=CODE --implicit-check-not=OpFunctionCall
; CODE-DAG: BuiltIn WorkgroupId
; CODE-DAG: BuiltIn WorkgroupSize
; CODE-DAG: BuiltIn LocalInvocationId
; CODE-DAG: BuiltIn SubgroupId
; CODE-DAG: BuiltIn SubgroupMaxSize
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @over_range(
; CHECK: %[[OWN:.*]] = add i64
; CHECK: %[[THEIRS:.*]] = call spir_func i64 @{{.*}}GlobalInvocationIdi(i32 0)
; CHECK: %[[WIDE:.*]] = select i1 %{{.*}}, i64 %[[THEIRS]], i64 %[[OWN]]
; CHECK: %[[SUM:.*]] = add i32
; CHECK: %[[NARROW:.*]] = zext i32 %[[SUM]]
; CHECK: %[[ID:.*]] = select i1 %{{.*}}, i64 %[[NARROW]], i64 %[[WIDE]]
; CHECK: %[[WHOLE:.*]] = call i64 @__scythe_hidden_size(i32 2, i32 0)
; CHECK: %[[SIZE:.*]] = select i1 %{{.*}}, i64 %[[WHOLE]]
; CHECK: icmp uge i64 %[[ID]], %[[SIZE]]
; CHECK: ret void
; CHECK: store i64 1,
define void @over_range(ptr addrspace(4) %object) "scythe-kernel"="range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %unused = call i64 @__scythe_global_size(i32 1)
  store i64 %unused, ptr addrspace(4) %p
  ret void
}

; CHECK-LABEL: @over_groups(
; CHECK-SAME: !reqd_work_group_size ![[GROUP:[0-9]+]] !intel_reqd_sub_group_size ![[LANES:[0-9]+]]
; CHECK-NOT: icmp uge
; CHECK: __spirv_GroupNonUniformBallot
; CHECK: __spirv_ControlBarrier{{.*}}(i32 2, i32 2, i32 784)
; CHECK-DAG: ![[GROUP]] = !{i32 64, i32 1, i32 1}
; CHECK-DAG: ![[LANES]] = !{i32 32}
define void @over_groups(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" "scythe-group-size"="64:1:1" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %votes = call i64 @__scythe_sub_group_ballot(i1 true)
  call void @__scythe_work_group_barrier()
  store i64 %votes, ptr addrspace(4) %p
  ret void
}
declare i64 @__scythe_global_size(i32)
declare i64 @__scythe_sub_group_ballot(i1)
declare void @__scythe_work_group_barrier()
