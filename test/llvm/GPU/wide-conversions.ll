; Conversions between reals and 128-bit integers need no library.
; RUN: sed s/TRIPLE/nvptx64-nvidia-cuda/ %s | scythe-opt -target=nvptx -stage=asm | FileCheck %s --implicit-check-not=call.uni
; RUN: sed s/TRIPLE/amdgcn-amd-amdhsa/ %s | scythe-opt -target=amdgcn -stage=asm | FileCheck %s --implicit-check-not=s_swappc
; CHECK: kernel
target triple = "TRIPLE"

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
  %whole = load i128, ptr %data
  %real = sitofp i128 %whole to double
  %half = fmul double %real, 0.5
  %back = fptoui double %half to i128
  store i128 %back, ptr %data
  ret void
}
