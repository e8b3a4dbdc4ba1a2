; Releasing local memory takes a barrier only if it may be used again before the next.
; RUN: scythe-opt %s -passes=lower-local-releases | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare ptr @__scythe_static_local_memory(i64, i64)
declare void @__scythe_release_local_memory(ptr)

; CHECK-LABEL: @once(
; CHECK-NEXT: @__scythe_static_local_memory
; CHECK-NEXT: ret void
define void @once() {
  %memory = call ptr @__scythe_static_local_memory(i64 4, i64 4)
  call void @__scythe_release_local_memory(ptr %memory)
  ret void
}

; CHECK-LABEL: @repeated(
; CHECK: @__scythe_static_local_memory
; CHECK-NEXT: call void @__scythe_work_group_barrier()
define void @repeated() {
  br label %loop
loop:
  %memory = call ptr @__scythe_static_local_memory(i64 4, i64 4)
  call void @__scythe_release_local_memory(ptr %memory)
  br label %loop
}
