; No constant is cast to a pointer.
; RUN: scythe-opt %s -passes=spirv-hide-constant-addresses | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK: [[HIDDEN:%.*]] = select i1 true, i64 4096, i64 4096
; CHECK: inttoptr i64 [[HIDDEN]]
define ptr addrspace(1) @address() {
  %address = inttoptr i64 4096 to ptr addrspace(1)
  ret ptr addrspace(1) %address
}
