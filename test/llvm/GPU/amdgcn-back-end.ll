; Every supported LLVM generates code for a highly aligned variable, and for a loop inside one with two entries.
; RUN: scythe-opt %s -target=amdgcn -stage=asm -O0 | FileCheck %s
; RUN: scythe-opt %s -passes=hide-stack-addresses | FileCheck %s --check-prefix=HIDDEN
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: {{^}}aligned:
; CHECK: s_endpgm
; HIDDEN: %[[ADDRESS:.*]] = call ptr addrspace(5) asm "", "=v,0"(ptr addrspace(5) %large)
; HIDDEN: addrspacecast ptr addrspace(5) %[[ADDRESS]]
; HIDDEN: store volatile ptr %outer, ptr addrspace(5) %small
define void @aligned(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %small = alloca [64 x i8], align 8, addrspace(5)
  %large = alloca [256 x i8], align 128, addrspace(5)
  %generic = addrspacecast ptr addrspace(5) %large to ptr
  %outer = getelementptr i8, ptr %generic, i32 8
  %inner = getelementptr i8, ptr %outer, i32 64
  call void @choose(ptr %inner)
  br label %next
next:
  store volatile ptr %outer, ptr addrspace(5) %small
  ret void
}

define internal void @choose(ptr %p) noinline {
entry:
  %first = load volatile i1, ptr %p
  br i1 %first, label %choose, label %left
left:
  store volatile i32 1, ptr %p
  br label %join
right:
  store volatile i32 2, ptr %p
  br label %join
join:
  br label %loop
loop:
  %again = load volatile i1, ptr %p
  br i1 %again, label %latch, label %choose
latch:
  store volatile i32 3, ptr %p
  br label %loop
choose:
  %which = load volatile i32, ptr %p
  switch i32 %which, label %choose [
    i32 0, label %left
    i32 1, label %right
    i32 2, label %exit
  ]
exit:
  ret void
}
