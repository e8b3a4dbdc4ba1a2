; A kernel that may hold a spin lock stays scalar.
; RUN: scythe-opt -passes=cpu-widen %s | FileCheck %s --implicit-check-not='<8 x'

; CHECK: atomicrmw xchg
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
entry:
  br label %spin
spin:
  %old = atomicrmw xchg ptr %object, i32 1 acquire
  %held = icmp ne i32 %old, 0
  br i1 %held, label %spin, label %exit
exit:
  store atomic i32 0, ptr %object release, align 4
  ret void
}
