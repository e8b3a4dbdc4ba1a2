; A test of an address is answered at once, or by comparing it with the kernel's variables.
; RUN: scythe-opt %s -passes=lower-address-tests | FileCheck %s --implicit-check-not='call i1'
target triple = "nvptx64-nvidia-cuda"

declare i1 @__scythe_is_private(ptr)

; CHECK: store i1 true
; CHECK: icmp ule i64 {{.*}}, 24
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %slot = alloca [24 x i8]
  %known = call i1 @__scythe_is_private(ptr %slot)
  store i1 %known, ptr %slot
  %any = load ptr, ptr %slot
  %unknown = call i1 @__scythe_is_private(ptr %any)
  store i1 %unknown, ptr %slot
  ret void
}
