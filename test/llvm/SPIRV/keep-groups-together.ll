; Work-items that may fail meet their group at a single barrier. For a CPU driver, so do those that call a sub-group function.
; RUN: scythe-opt %s -passes=number-faults,spirv-keep-groups-together | FileCheck %s
; RUN: scythe-opt %s -passes=number-faults,spirv-keep-groups-together-on-cpus | FileCheck %s --check-prefix=CPU
; RUN: scythe-opt %s -target=spirv -stage=code | spirv-val
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @fails(
; CHECK: store {{.*}} zeroinitializer, ptr addrspace(3) @marks
; CHECK-NEXT: @__scythe_work_group_barrier()
; CHECK-NOT: {{@__scythe_work_group_barrier|ret void}}
; CHECK: {{^}}meeting:
; CHECK: @__scythe_work_group_barrier()
; CHECK-NOT: @__scythe_work_group_barrier()
; CHECK: ret void
; CHECK-NEXT: }
define void @fails(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %value = load i32, ptr addrspace(4) %p
  call void @__scythe_work_group_barrier()
  %bad = icmp eq i32 %value, 0
  br i1 %bad, label %fail, label %rest
fail:
  call void @abort()
  unreachable
rest:
  call void @__scythe_work_group_barrier()
  store i32 %value, ptr addrspace(4) %p
  ret void
}

; CHECK-LABEL: @parts(
; CHECK-NOT: meeting
; CPU-LABEL: @parts({{.*}} !vec_type_hint
; CPU-NOT: call {{.*}}@__scythe_sub_group_ballot
; CPU: {{^}}meeting:
define void @parts(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" {
  %id = call i64 @__scythe_local_id(i32 0)
  %first = icmp ult i64 %id, 32
  br i1 %first, label %vote, label %done
vote:
  call i64 @__scythe_sub_group_ballot(i1 true)
  br label %done
done:
  ret void
}

; CHECK-LABEL: @counts(
; CHECK-NOT: volatile
; CPU-LABEL: @counts(
; CPU: {{^}}loop:
; CPU-NEXT: phi
; CPU-NEXT: store volatile
define void @counts(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
entry:
  %id = call i64 @__scythe_local_id(i32 0)
  br label %loop
loop:
  %turn = phi i64 [0, %entry], [%next, %loop]
  %next = add i64 %turn, 1
  %again = icmp ult i64 %next, %id
  br i1 %again, label %loop, label %done
done:
  ret void
}

; CHECK-LABEL: @keeps(
; CHECK-NOT: ptrtoint
; CPU-LABEL: @keeps(
; CPU: [[ADDRESS:%.*]] = ptrtoint ptr %array
; CPU-NEXT: store volatile i64 [[ADDRESS]]
; CPU: @__scythe_work_group_barrier()
; CPU: {{^}}meeting:
define void @keeps(ptr addrspace(4) %object) "scythe-kernel"="nd_range:1" {
  %array = alloca [64 x i8]
  %id = call i64 @__scythe_local_id(i32 0)
  %own = getelementptr i8, ptr %array, i64 %id
  store i8 1, ptr %own
  call void @__scythe_work_group_barrier()
  store i8 2, ptr %array
  ret void
}
declare i64 @__scythe_local_id(i32) memory(none)
declare i64 @__scythe_sub_group_ballot(i1) convergent
declare void @abort()
declare void @__scythe_work_group_barrier() convergent
