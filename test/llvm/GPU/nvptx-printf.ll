; printf becomes vprintf, with length modifiers that the driver knows.
; RUN: scythe-opt %s -passes=lower-nvptx-printf | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

; CHECK: @format = {{.*}} c"%%z %-4lu %d size\00"
@text = private constant [18 x i8] c"%%z %-4zu %d size\00"

declare i32 @printf(ptr, ...)

; CHECK: [[VALUES:%.+]] = alloca { i64, i32 }, align 8
; CHECK: store i64 %size
; CHECK: store i32 5
; CHECK: call i32 @vprintf({{.*}}@format{{.*}}, ptr [[VALUES]])
define void @f(i64 %size) {
  call i32 (ptr, ...) @printf(ptr @text, i64 %size, i32 5)
  ret void
}
