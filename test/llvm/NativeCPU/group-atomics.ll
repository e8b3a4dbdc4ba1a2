; Atomics on local memory become plain; those on other memory stay.
; RUN: scythe-opt -passes=cpu-group-atomics %s | FileCheck %s

; CHECK: load i32, ptr %local
; CHECK: store i32 {{.*}}, ptr %local
; CHECK-NEXT: atomicrmw add ptr %object
; CHECK-NEXT: fence seq_cst
; CHECK-NEXT: ret void
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
  atomicrmw add ptr %local, i32 1 monotonic
  atomicrmw add ptr %object, i32 1 monotonic
  fence syncscope("workgroup") seq_cst
  fence seq_cst
  ret void
}
