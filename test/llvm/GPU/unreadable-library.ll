; A library that this LLVM cannot read, such as that of a later one, is named with what to install.
; RUN: mkdir -p %t/nvvm/libdevice && printf 'BC\xc0\xde later' > %t/nvvm/libdevice/libdevice.10.bc
; RUN: not env CUDA_PATH=%t scythe-opt %s -target=nvptx 2>&1 | FileCheck %s
; CHECK: error: {{.*}}cannot read the device library '{{.*}}libdevice.10.bc' ({{.+}}); {{.*}} or libclc-{{[0-9]+}}
target triple = "nvptx64-nvidia-cuda"

declare double @erf(double)

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
  %x = load double, ptr %data
  %error = call double @erf(double %x)
  store double %error, ptr %data
  ret void
}
