; The back end looks for the type of a printf's format in another function, and asks for a needless extension.
; When this fails, delete NeedlessExtension in SPIRV/Writers.cpp.
; REQUIRES: llvm-22
; RUN: not llc < %s -O0 2>&1 | FileCheck %s
target triple = "spirv64v1.2-unknown-unknown"

; CHECK: LLVM ERROR: SPV_EXT_relaxed_printf_string_address_space is required
@format = internal addrspace(2) constant [3 x i8] c"hi\00"
declare spir_func i32 @_Z18__spirv_ocl_printfPU3AS2cz(ptr addrspace(2), ...)

define spir_kernel void @prints() {
  %text = getelementptr i8, ptr addrspace(2) @format, i64 0
  call spir_func i32 (ptr addrspace(2), ...) @_Z18__spirv_ocl_printfPU3AS2cz(ptr addrspace(2) %text)
  ret void
}

; One of these has the number of the format's register.
define spir_kernel void @other(
    ptr addrspace(1) %a, ptr addrspace(1) %b, ptr addrspace(1) %c, ptr addrspace(1) %d,
    ptr addrspace(1) %e, ptr addrspace(1) %f, ptr addrspace(1) %g, ptr addrspace(1) %h,
    ptr addrspace(1) %i, ptr addrspace(1) %j, ptr addrspace(1) %k, ptr addrspace(1) %l) {
  ret void
}
