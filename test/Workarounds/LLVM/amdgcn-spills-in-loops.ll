; At -O0, the register that holds spilled scalars is made undefined in each turn of a loop. When this fails,
; delete setOptLevel in selectMachine of GPU/AMDGCN.cpp.
; RUN: llc < %s -mcpu=gfx1100 -O0 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

; CHECK:     Loop Header
; CHECK-NOT: .LBB
; CHECK:     implicit-def: $vgpr{{[0-9]+}} : SGPR spill to VGPR lane
define void @loop(ptr %p, i32 %id) {
entry:
  br label %header
header:
  %differs = icmp eq i32 %id, 0
  br i1 %differs, label %store, label %latch
store:
  store volatile i32 1, ptr %p
  br label %latch
latch:
  %count = call i32 asm sideeffect "", "=s"()
  %again = icmp ne i32 %count, 0
  br i1 %again, label %header, label %done
done:
  ret void
}
