; An element that a function returns keeps the alignment of its vector.
; RUN: scythe-opt %s -passes=note-object-alignment,always-inline,align-elements | FileCheck %s --implicit-check-not='call void @llvm.assume'
target triple = "nvptx64-nvidia-cuda"

define internal align 4 ptr @z(ptr align 16 %vector) alwaysinline {
  %element = getelementptr i8, ptr %vector, i64 8
  ret ptr %element
}

; CHECK: load float, {{.*}} align 8
define float @reads(ptr %vector) {
  %element = call ptr @z(ptr %vector)
  %value = load float, ptr %element, align 4
  ret float %value
}
