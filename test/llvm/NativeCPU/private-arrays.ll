; A private array with a uniform index is accessed contiguously; one that escapes gets a block for each lane.
; RUN: scythe-opt -passes=cpu-spread-private,cpu-widen,adce %s | FileCheck %s
declare void @use(ptr)
declare void @__scythe_work_group_barrier()

; CHECK-DAG: alloca [2048 x i8]
; CHECK-DAG: alloca [96 x i8]
; CHECK: mul i64 {{.*}}, 12
; CHECK: load <8 x float>
; CHECK-NOT: gather
; CHECK: call void @use(
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
  %array = alloca [64 x float]
  %escaping = alloca [3 x float]
  %element = getelementptr float, ptr %array, i64 %y
  %value = load float, ptr %element
  %own = getelementptr float, ptr %local, i64 %x
  store float %value, ptr %own
  call void @use(ptr %escaping)
  call void @__scythe_work_group_barrier()
  ret void
}
