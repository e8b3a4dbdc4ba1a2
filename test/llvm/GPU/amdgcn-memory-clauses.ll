; Loads are not tied into clauses before registers are allocated, after which LLVM may overwrite a live register.
; RUN: scythe-opt %s -target=amdgcn -arch=gfx942 -stage=asm -print-after=si-form-memory-clauses -o /dev/null 2>&1 \
; RUN:   | FileCheck %s --implicit-check-not=KILL
target triple = "amdgcn-amd-amdhsa"

; CHECK-LABEL: Machine code for function sum:
; CHECK-COUNT-2: _LOAD_DWORD
define i32 @sum(ptr %table, i64 %row) noinline {
  %words = getelementptr i32, ptr %table, i64 %row
  %far = getelementptr i8, ptr %words, i64 64
  %first = load i32, ptr %words
  %second = load i32, ptr %far
  %sum = add i32 %first, %second
  ret i32 %sum
}

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %out = load ptr, ptr %object
  %row = load i64, ptr %out
  %sum = call i32 @sum(ptr %out, i64 %row)
  store i32 %sum, ptr %out
  ret void
}
