; A kernel needs the optional features that it or its callees use, and no others.
; RUN: scythe-opt %s -passes=mark-used-aspects -describe | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: kernel atomic64: flags 4,
define void @atomic64(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
  atomicrmw add ptr addrspace(4) %object, i64 1 monotonic
  ret void
}
; CHECK: kernel fp64: flags 2,
define void @fp64(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
  call void @clear(ptr addrspace(4) %object)
  ret void
}
; CHECK: kernel plain: flags 0,
define void @plain(ptr addrspace(4) %object) "scythe-kernel"="range:1" {
  store float 0.0, ptr addrspace(4) %object
  ret void
}
define void @clear(ptr addrspace(4) %slot) {
  store double 0.0, ptr addrspace(4) %slot
  ret void
}
