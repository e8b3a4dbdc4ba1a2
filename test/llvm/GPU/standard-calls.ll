; ptxas miscompiles calls under its own convention, which it keeps from any function whose address is taken.
; RUN: scythe-opt %s -target=nvptx -stage=asm | FileCheck %s
; RUN: scythe-opt %s -target=nvptx -stage=asm -O0 | FileCheck %s
; RUN: sed 's/) noinline/)/' %s | scythe-opt -target=nvptx -stage=asm | FileCheck %s --check-prefix=INLINED --implicit-check-not=callees
; CHECK:   .visible .global .align 8 .u64 __scythe_callees[2] = {square, fourth};
; INLINED: .entry kernel(
target triple = "nvptx64-nvidia-cuda"

define i64 @square(i64 %x) noinline {
  %product = mul i64 %x, %x
  ret i64 %product
}
define i64 @fourth(i64 %x) noinline {
  %second = call i64 @square(i64 %x)
  %result = call i64 @square(i64 %second)
  ret i64 %result
}
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
  %x = load i64, ptr %data
  %power = call i64 @fourth(i64 %x)
  store i64 %power, ptr %data
  ret void
}
