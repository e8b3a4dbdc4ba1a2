; The back end crashes on a select of a struct that is a parameter. When this fails, see whether
; legalizeSignatures in SPIRV/LegalizeSignatures.cpp still has to inline.
; RUN: sed 's/{ i32, i32 }/i64/g' %s | llc -O0 -o /dev/null
; RUN: not --crash llc < %s -O0 -o /dev/null
target triple = "spirv64v1.2-unknown-unknown"

define internal spir_func { i32, i32 } @pick({ i32, i32 } %pair, i1 %keep) {
  %picked = select i1 %keep, { i32, i32 } %pair, { i32, i32 } zeroinitializer
  ret { i32, i32 } %picked
}

define spir_kernel void @kernel(ptr addrspace(1) %p) {
  %x = load { i32, i32 }, ptr addrspace(1) %p
  %y = call spir_func { i32, i32 } @pick({ i32, i32 } %x, i1 true)
  store { i32, i32 } %y, ptr addrspace(1) %p
  ret void
}
