; What SPIR-V cannot express is a message, never a crash.
; RUN: sed 's/;ASM//' %s | not scythe-opt -target=spirv 2>&1 | FileCheck %s -DWHAT='inline assembly'
; RUN: sed 's/;BYTE//' %s | not scythe-opt -target=spirv 2>&1 | FileCheck %s -DWHAT='an atomic operation on 8 bits'
; RUN: sed 's/;STACK//' %s | not scythe-opt -target=spirv 2>&1 | FileCheck %s -DWHAT='a stack allocation of unknown size'
; RUN: sed 's/;QUAD//' %s | not scythe-opt -target=spirv 2>&1 | FileCheck %s -DWHAT="'sitofp' on values of type fp128"
; RUN: sed 's/;CALL//' %s | not scythe-opt -target=spirv 2>&1 | FileCheck %s -DWHAT="a call of 'llvm.readcyclecounter'"
; RUN: sed 's/;FORMAT//' %s | not scythe-opt -target=spirv 2>&1 | FileCheck %s -DWHAT='the printf format "%*d"'
; CHECK: error: in the kernel 'kernel': SPIR-V cannot express [[WHAT]]
target triple = "spirv64-unknown-unknown"
@format = private addrspace(1) constant [4 x i8] c"%*d\00"

define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr addrspace(4), ptr addrspace(4) %object
  %n = load i32, ptr addrspace(4) %p
  ;ASM call void asm sideeffect "nop", ""()
  ;BYTE atomicrmw add ptr addrspace(4) %p, i8 1 monotonic
  ;STACK %bytes = alloca i8, i32 %n
  ;STACK store ptr %bytes, ptr addrspace(4) %p
  ;QUAD %quad = sitofp i32 %n to fp128
  ;QUAD store fp128 %quad, ptr addrspace(4) %p
  ;CALL call i64 @llvm.readcyclecounter()
  ;FORMAT call i32 (ptr addrspace(1), ...) @printf(ptr addrspace(1) @format, i32 %n, i32 1)
  ret void
}
declare i32 @printf(ptr addrspace(1), ...)
