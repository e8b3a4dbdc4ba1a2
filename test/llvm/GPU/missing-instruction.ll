; An instruction that the chip lacks is an error, not a crash.
; RUN: not scythe-opt %s -target=nvptx -arch=sm_70 -stage=asm 2>&1 | FileCheck %s
; CHECK: error: in the kernel 'kernel': LLVM cannot generate code for sm_70: {{.*}}redux
target triple = "nvptx64-nvidia-cuda"

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %out = load ptr, ptr %object
  %sum = call i32 @llvm.nvvm.redux.sync.add(i32 1, i32 -1)
  store i32 %sum, ptr %out
  ret void
}
