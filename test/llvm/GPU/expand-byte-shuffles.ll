; Shuffles of bytes, and insertions, keep their values when they are done on integers.
; RUN: scythe-opt %s -passes=expand-byte-shuffles | FileCheck %s --check-prefix=GONE
; RUN: scythe-opt %s -passes=expand-byte-shuffles | opt -S -passes=inline,instcombine | FileCheck %s
; RUN: scythe-opt %s -target=nvptx -stage=asm | FileCheck %s --check-prefix=PTX
target triple = "nvptx64-nvidia-cuda"

; GONE-NOT: {{shufflevector|insertelement}}
define internal <3 x i8> @mix(<4 x i8> %x, <4 x i8> %y, i8 %z) {
  %changed = insertelement <4 x i8> %y, i8 %z, i32 2
  %mixed = shufflevector <4 x i8> %x, <4 x i8> %changed, <3 x i32> <i32 7, i32 1, i32 6>
  ret <3 x i8> %mixed
}

; CHECK: ret <3 x i8> <i8 8, i8 2, i8 -9>
define <3 x i8> @known() {
  %mixed = call <3 x i8> @mix(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i8> <i8 5, i8 6, i8 7, i8 8>, i8 -9)
  ret <3 x i8> %mixed
}

; PTX: and.b32 {{.*}}, 61440;
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %p = load ptr, ptr %object
  %x = load volatile <4 x i8>, ptr %p
  %y = load volatile <4 x i8>, ptr %p
  %low = and <4 x i8> %x, splat (i8 15)
  %mixed = shufflevector <4 x i8> %low, <4 x i8> %y, <4 x i32> <i32 0, i32 5, i32 2, i32 7>
  %word = bitcast <4 x i8> %mixed to i32
  %high = and i32 %word, 61440
  store volatile i32 %word, ptr %p
  store volatile i32 %high, ptr %p
  %all = call i8 @llvm.vector.reduce.xor.v4i8(<4 x i8> %y)
  store volatile i8 %all, ptr %p
  ret void
}
