; An entry point reads blocks where they arrive, and spills an object that does not fit.
; RUN: scythe-opt %s -passes=build-entry-points,sroa | FileCheck %s
target triple = "spirv64-unknown-unknown"
%Lookup = type { ptr addrspace(4), i64, [32 x i32] }

; CHECK-LABEL: @in_place(ptr addrspace(1) {{.*}} %param0, i64 {{.*}} %param1, ptr byval({ [16 x i64] }) align 8 {{.*}} %param2)
; CHECK-NOT: alloca
; CHECK: addrspacecast ptr %param2
; CHECK-NOT: memcpy
; CHECK: ret void
define void @in_place(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="144:8" "scythe-params"="p0:8,i8:8,b16:128" {
  %out = load ptr addrspace(4), ptr addrspace(4) %object
  %index.at = getelementptr inbounds %Lookup, ptr addrspace(4) %object, i64 0, i32 1
  %index = load i64, ptr addrspace(4) %index.at
  %table = getelementptr inbounds %Lookup, ptr addrspace(4) %object, i64 0, i32 2
  %entry = getelementptr inbounds [32 x i32], ptr addrspace(4) %table, i64 0, i64 %index
  %value = load i32, ptr addrspace(4) %entry
  store i32 %value, ptr addrspace(4) %out
  ret void
}

; CHECK-LABEL: @escapes(
; CHECK: %rebuilt = alloca [16 x i8]
; CHECK-DAG: store ptr addrspace(4) {{.*}}, ptr %rebuilt
; CHECK-DAG: store i64 %param1
; CHECK: call void @inspect
define void @escapes(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="16:8" "scythe-params"="p0:8,i8:8" {
  call void @inspect(ptr addrspace(4) %object)
  ret void
}

; CHECK-LABEL: @spills(ptr addrspace(1) noalias readonly align 8 dereferenceable(65536) "scythe-source"="object:0" %object)
; CHECK-NOT: alloca
; CHECK: ret void
define void @spills(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="65536:8" "scythe-params"="p0:8,b8:65528" {
  call void @inspect(ptr addrspace(4) %object)
  ret void
}

; CHECK-LABEL: @spills_mutable(
; CHECK: alloca [2048 x i8]
; CHECK: memcpy
define void @spills_mutable(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="2048:8" "scythe-params"="b0:2048" "scythe-mutable" {
  call void @inspect(ptr addrspace(4) %object)
  ret void
}

; CHECK-LABEL: @ignores_large_block(ptr addrspace(1) "scythe-source"="param:0" %param0)
define void @ignores_large_block(ptr addrspace(4) %object) "scythe-kernel"="single_task:1" "scythe-object"="65536:8" "scythe-params"="p0:8,b8:65528" {
  %out = load ptr addrspace(4), ptr addrspace(4) %object
  store i32 1, ptr addrspace(4) %out
  ret void
}
declare void @inspect(ptr addrspace(4))
