; Halves are computed in float, and round to the nearest even value.
; RUN: scythe-opt %s -passes=spirv-emulate-half,instsimplify | FileCheck %s
target triple = "spirv64-unknown-unknown"

; CHECK-LABEL: @narrows(
; CHECK-NEXT: @see(half 0xH3C00, half 0xH3C01, half 0xH7C00, half 0xH8002, half 0xH7E00)
define void @narrows() {
  %tie = fptrunc float 0x3FF0020000000000 to half
  %past.tie = fptrunc double 0x3FF0020000000001 to half
  %overflow = fptrunc float 65520.0 to half
  %subnormal = fptrunc float 0xBE78000000000000 to half
  %nan = fptrunc double 0x7FF8000000000000 to half
  call void (...) @see(half %tie, half %past.tie, half %overflow, half %subnormal, half %nan)
  ret void
}

; CHECK-LABEL: @widens(
; CHECK-NEXT: @see(float 0x3E70000000000000, double 0xFFF0000000000000, half 0xH4200)
define void @widens() {
  %subnormal = fpext half 0xH0001 to float
  %infinite = fpext half 0xHFC00 to double
  %product = fmul half 1.5, 2.0
  call void (...) @see(float %subnormal, double %infinite, half %product)
  ret void
}

; CHECK-LABEL: @adds(
; CHECK-NOT: fadd half
; CHECK: fadd float
define half @adds(half %x, half %y) {
  %sum = fadd half %x, %y
  ret half %sum
}
declare void @see(...)
