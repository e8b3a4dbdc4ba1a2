; An AMD kernel claims the fault record with a load and a store, as atomics on host memory need PCIe atomics.
; RUN: scythe-opt %s -target=amdgcn -stage=ir | FileCheck %s --implicit-check-not=cmpxchg
; RUN: scythe-opt %s -target=amdgcn -stage=ir -O0 | FileCheck %s --implicit-check-not=cmpxchg
target triple = "amdgcn-amd-amdhsa"

declare void @abort() noreturn

; CHECK: @fault.lock = internal {{.*}}addrspace(1) global i64 0
; CHECK-LABEL: define {{.*}} @kernel(

; The kernel's own atomics stay.
; CHECK: cmpxchg {{.*}}, i32 7, i32 8

; CHECK: [[OWN:%.*]] = ptrtoint [[RECORD:.*]] to i64
; CHECK-NEXT: [[TRY:%.*]] = cmpxchg ptr addrspace(1) @fault.lock, i64 0, i64 [[OWN]] acquire
; CHECK-NEXT: [[HOLDER:%.*]] = extractvalue {{.*}} [[TRY]], 0

; It waits only for the claim of another record.
; CHECK-NEXT: [[HELD:%.*]] = icmp eq i64 [[HOLDER]], 0
; CHECK-NEXT: [[SAME:%.*]] = icmp eq i64 [[HOLDER]], [[OWN]]
; CHECK-NEXT: [[DONE:%.*]] = or i1 [[HELD]], [[SAME]]
; CHECK-NEXT: br i1 [[DONE]], label %fault.tried, label %fault.lock
; CHECK: br i1 [[HELD]], label %fault.held, label %fault.claimed

; CHECK: [[OLD:%.*]] = load atomic i32, [[RECORD]]
; CHECK-NEXT: store atomic i32 1, [[RECORD]]
; CHECK-NEXT: store atomic i64 0, ptr addrspace(1) @fault.lock release
; CHECK: phi i32 [ 1, %fault.tried ], [ [[OLD]], %fault.held ]
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %counter = load ptr, ptr %object
  %exchange = cmpxchg ptr %counter, i32 7, i32 8 monotonic monotonic
  %good = extractvalue { i32, i1 } %exchange, 1
  br i1 %good, label %done, label %fail
fail:
  call void @abort()
  unreachable
done:
  ret void
}
