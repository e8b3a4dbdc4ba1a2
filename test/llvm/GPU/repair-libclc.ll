; Where libclc goes wrong, kernels get C's results. Here the optimiser runs the library on constants.
; REQUIRES: libclc
; RUN: env SCYTHE_NO_GPU_TOOLKITS=1 scythe-opt %s -target=nvptx -stage=ir | FileCheck %s
target triple = "nvptx64-nvidia-cuda"

declare float @ldexpf(float, i32)
declare float @exp2f(float)
declare double @ldexp(double, i32)
declare double @atan(double)
declare double @pow(double, double)
declare double @tgamma(double)
declare i32 @ilogb(double)

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
; CHECK: store volatile float 5.000000e-01
  %grown = call float @ldexpf(float 0x36A0000000000000, i32 148)
  store volatile float %grown, ptr %data
; CHECK: store volatile float 0x3730000000000000
  %denormal = call float @exp2f(float -140.0)
  store volatile float %denormal, ptr %data
; CHECK: store volatile double 0x7FF8000000000000
  %halved = call double @ldexp(double 0x7FF8000000000000, i32 -1)
  store volatile double %halved, ptr %data
; CHECK: store volatile double -0.000000e+00
  %angle = call double @atan(double -0.0)
  store volatile double %angle, ptr %data
; CHECK: store volatile double 0.000000e+00
  %power = call double @pow(double 0x0010000000000000, double 1.0e45)
  store volatile double %power, ptr %data
; CHECK: store volatile double 0xFFF0000000000000
  %pole = call double @tgamma(double -0.0)
  store volatile double %pole, ptr %data
; CHECK: store volatile i32 -2147483648
  %exponent = call i32 @ilogb(double 0x7FF8000000000000)
  store volatile i32 %exponent, ptr %data
  ret void
}
