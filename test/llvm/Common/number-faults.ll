; The debug level decides what the image says about a fault, but an assertion always has its text.
; RUN: scythe-opt %s -g0 -passes=prepare-kernels -describe | FileCheck %s --check-prefixes=CHECK,G0 --implicit-check-not=grid.cpp
; RUN: scythe-opt %s -g1 -passes=prepare-kernels -describe | FileCheck %s --check-prefixes=CHECK,G1 --implicit-check-not=grid.cpp
; RUN: scythe-opt %s -g2 -passes=prepare-kernels -describe | FileCheck %s --check-prefixes=CHECK,G1,G2
; RUN: scythe-opt %s -g2 -O0 -passes=prepare-kernels -describe | FileCheck %s --check-prefixes=CHECK,G1,G2
target triple = "spirv64-unknown-unknown"
@range = private constant [17 x i8] c"{0} is past {1}.\00"
@condition = private constant [6 x i8] c"n > 0\00"
@file = private constant [6 x i8] c"a.cpp\00"
@function = private constant [9 x i8] c"void f()\00"

; G0-DAG: fault "" with 0 values
; G1-DAG: fault "{0} is past {1}." with 2 values
; G2-DAG: element at grid.cpp:4
; G2-DAG: sweep at grid.cpp:9
; CHECK-DAG: fault "a.cpp:7: void f(): Assertion `n > 0' failed."
define void @element(i64 %index) noinline !dbg !3 {
  call void @__scythe_fault_with(ptr @range, i64 %index, i64 8), !dbg !DILocation(line: 4, scope: !3)
  unreachable
}
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" !dbg !4 {
  %index = load i64, ptr addrspace(4) %object
  %zero = icmp eq i64 %index, 0
  br i1 %zero, label %assert, label %access
access:
  call void @element(i64 %index), !dbg !DILocation(line: 9, scope: !4)
  ret void
assert:
  call void @__assert_fail(ptr @condition, ptr @file, i32 7, ptr @function)
  unreachable
}
declare void @__scythe_fault_with(ptr, i64, i64)
declare void @__assert_fail(ptr, ptr, i32, ptr)

!llvm.dbg.cu = !{!1}
!llvm.module.flags = !{!0}
!0 = !{i32 2, !"Debug Info Version", i32 3}
!1 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus, file: !2, emissionKind: FullDebug)
!2 = !DIFile(filename: "grid.cpp", directory: "")
!3 = distinct !DISubprogram(name: "element", file: !2, type: !5, unit: !1, spFlags: DISPFlagDefinition)
!4 = distinct !DISubprogram(name: "sweep", file: !2, type: !5, unit: !1, spFlags: DISPFlagDefinition)
!5 = !DISubroutineType(types: !{})
