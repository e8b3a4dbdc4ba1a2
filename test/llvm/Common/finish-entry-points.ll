; An entry point ends up with the parameters and hidden arguments that it reads.
; RUN: scythe-opt %s -passes=build-entry-points,sroa,adce,finish-entry-points -describe | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK:      kernel kernel
; CHECK-NEXT:   argument param:1
; CHECK-NEXT:   argument global-size:2
; CHECK-NOT:    argument
define void @kernel(ptr addrspace(4) %object) "scythe-kernel"="range:3" "scythe-object"="16:8" "scythe-params"="i0:8,p8:8" {
  %out.at = getelementptr i8, ptr addrspace(4) %object, i64 8
  %out = load ptr addrspace(4), ptr addrspace(4) %out.at
  %size = call i64 @__scythe_hidden_size(i32 2, i32 2)
  %again = call i64 @__scythe_hidden_size(i32 2, i32 2)
  %sum = add i64 %size, %again
  store i64 %sum, ptr addrspace(4) %out
  ret void
}
declare i64 @__scythe_hidden_size(i32, i32)
