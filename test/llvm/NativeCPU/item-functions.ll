; Ids come from parameters, and static local memory lies below the accessors.
; RUN: scythe-opt -passes=cpu-item-functions %s | FileCheck %s
declare i64 @__scythe_local_id(i32)
declare i64 @__scythe_local_size(i32)
declare ptr @__scythe_static_local_memory(i64, i64)

; CHECK: define void @kernel(ptr noalias {{.*}} dereferenceable(8) %object,
; CHECK: [[SHARED:%.+]] = getelementptr inbounds i8, ptr %local, i64 -256
; CHECK: store i64 %x, ptr [[SHARED]]
; CHECK: store i64 1, ptr [[SHARED]]
define void @kernel(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" {
  %shared = call ptr @__scythe_static_local_memory(i64 200, i64 8)
  %id = call i64 @__scythe_local_id(i32 0)
  store i64 %id, ptr %shared
  %unused = call i64 @__scythe_local_size(i32 2)
  store i64 %unused, ptr %shared
  ret void
}
