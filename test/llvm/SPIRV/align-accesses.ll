; For Mesa, no access to private or local memory is wider than its alignment.
; RUN: scythe-opt %s -passes=spirv-align-accesses | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @move(
; CHECK-COUNT-2: load i16, ptr %{{.*}}, align 2
; CHECK: bitcast i32 %{{.*}} to float
; CHECK-COUNT-4: store i8 %{{.*}}, ptr addrspace(3) %{{.*}}, align 1
; CHECK-NEXT: store float %{{.*}}, ptr addrspace(1) %global, align 1
define void @move(ptr %own, ptr addrspace(3) %local, ptr addrspace(1) %global) {
  %value = load float, ptr %own, align 2
  store float %value, ptr addrspace(3) %local, align 1
  store float %value, ptr addrspace(1) %global, align 1
  ret void
}

; CHECK-LABEL: @copy(
; CHECK-NEXT: call void @llvm.memcpy{{.*}}i64 40
; CHECK-NOT: call
; CHECK: store i8
; CHECK-NOT: call
; CHECK: ret void
define void @copy(ptr %own, ptr addrspace(1) %global) {
  call void @llvm.memcpy.p0.p1.i64(ptr align 4 %own, ptr addrspace(1) align 1 %global, i64 40, i1 false)
  call void @llvm.memcpy.p0.p1.i64(ptr align 1 %own, ptr addrspace(1) align 8 %global, i64 3, i1 false)
  ret void
}
