; Address spaces vanish from variables, types, casts and intrinsics.
; RUN: scythe-opt -passes=cpu-retarget %s | FileCheck %s --implicit-check-not=addrspace --implicit-check-not=spir_func
target triple = "spirv64-unknown-unknown"

; CHECK: target triple = "x86_64
; CHECK: @table = internal constant { ptr } { ptr @value }
@value = internal addrspace(1) constant i32 7
@table = internal addrspace(1) constant { ptr addrspace(4) } { ptr addrspace(4) addrspacecast (ptr addrspace(1) @value to ptr addrspace(4)) }

; CHECK: define void @copy(ptr %to)
; CHECK: call void @llvm.memcpy.p0.p0.i64(ptr %to, ptr @table
define spir_func void @copy(ptr addrspace(3) %to) {
  %generic = addrspacecast ptr addrspace(3) %to to ptr addrspace(4)
  call void @llvm.memcpy.p4.p1.i64(ptr addrspace(4) %generic, ptr addrspace(1) @table, i64 8, i1 false)
  ret void
}
