; Work-items past the end of a plain range do nothing, and an nd_range pays for no such check.
; RUN: scythe-opt %s -target=nvptx -stage=ir | FileCheck %s
; RUN: scythe-opt %s -target=nvptx -stage=ir -describe | FileCheck %s --check-prefix=ARGS
target triple = "nvptx64-nvidia-cuda"

declare i64 @__scythe_global_id(i32)

define internal void @body(ptr %object) {
  %out = load ptr, ptr %object
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr i32, ptr %out, i64 %id
  store i32 7, ptr %slot
  ret void
}

; CHECK-LABEL: define ptx_kernel void @grouped(
; CHECK-NOT:     icmp
; CHECK:         store i32 7, ptr addrspace(1)
; ARGS:      kernel grouped
; ARGS-NEXT:   argument param:0
; ARGS-NEXT:   argument global-offset:0
define void @grouped(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="16:8" "scythe-params"="p0:8,i8:4" {
  call void @body(ptr %object)
  ret void
}

; CHECK-LABEL: define ptx_kernel void @plain(
; CHECK:         icmp u{{lt|gt}} i64
; CHECK:         store i32 7, ptr addrspace(1)
; ARGS-NEXT: kernel plain
; ARGS-NEXT:   argument param:0
; ARGS-NEXT:   argument global-size:0
define void @plain(ptr %object) "scythe-kernel"="range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  call void @body(ptr %object)
  ret void
}
