; A thread runs four work-items of a short kernel with their loads ahead of their stores, but only one of a kernel that branches.
; RUN: scythe-opt %s -passes=cover-ranges | FileCheck %s
; RUN: scythe-opt %s -passes=cover-ranges -describe | FileCheck %s --check-prefix=FLAGS
target triple = "nvptx64-nvidia-cuda"

; FLAGS: kernel branches: flags 0
; FLAGS: kernel straight: flags 32

declare i64 @__scythe_global_id(i32) memory(none)

; CHECK-LABEL: @straight(
; CHECK:       interleaved:
; CHECK-COUNT-4: load float
; CHECK-COUNT-4: store float
; CHECK:       single:
; CHECK:         load float
; CHECK-NEXT:    store float
; CHECK-NOT:     store
; CHECK:         ret void
define void @straight(ptr %data) #0 {
  %id = call i64 @__scythe_global_id(i32 0)
  %slot = getelementptr float, ptr %data, i64 %id
  %value = load float, ptr %slot
  store float %value, ptr %data
  ret void
}

; CHECK-LABEL: @branches(
; CHECK:         icmp uge i64
; CHECK:         store i8
; CHECK-NOT:     store
define void @branches(ptr %data) #0 {
  %id = call i64 @__scythe_global_id(i32 0)
  %first = icmp eq i64 %id, 0
  br i1 %first, label %write, label %done
write:
  store i8 1, ptr %data
  br label %done
done:
  ret void
}

attributes #0 = { "scythe-kernel"="range:1" "scythe-object"="8:8" "scythe-params"="p0:8" }
