; A loop that strides by a value from the launch keeps four loads in flight, and one over a private array disappears with the array.
; RUN: scythe-opt %s -target=nvptx -stage=ir | FileCheck %s
; RUN: scythe-opt %s -target=nvptx -stage=asm | FileCheck %s --check-prefix=PTX
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: @strided(
; CHECK:       {{^}}loop:
; CHECK:         load float
; CHECK-NOT:     br i1
; CHECK-COUNT-3: load float
; ptxas may unroll it further, but not what is left over.
; PTX:           .pragma "nounroll"
; PTX-NOT:       .pragma "nounroll"
define void @strided(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="16:8" "scythe-params"="p0:8,i8:8" {
entry:
  %data = load ptr, ptr %object
  %field = getelementptr i8, ptr %object, i64 8
  %stride = load i64, ptr %field
  br label %loop
loop:
  %left = phi i64 [ %stride, %entry ], [ %fewer, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %index = mul i64 %left, %stride
  %slot = getelementptr float, ptr %data, i64 %index
  %value = load float, ptr %slot
  %more = fadd float %sum, %value
  %fewer = sub i64 %left, 1
  %last = icmp eq i64 %fewer, 0
  br i1 %last, label %done, label %loop
done:
  store float %more, ptr %data
  ret void
}

; CHECK-LABEL: @private_array(
; CHECK-NOT:     alloca
; CHECK-NOT:     br
; CHECK:         ret void
define void @private_array(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
entry:
  %array = alloca [201 x i32]
  store i32 1, ptr %array
  %data = load ptr, ptr %object
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %half = lshr i64 %index, 1
  %from = getelementptr i32, ptr %array, i64 %half
  %earlier = load i32, ptr %from
  %input = load volatile i32, ptr %data
  %mixed = mul i32 %earlier, %input
  %next = add i64 %index, 1
  %to = getelementptr i32, ptr %array, i64 %next
  store i32 %mixed, ptr %to
  %last = icmp eq i64 %next, 200
  br i1 %last, label %done, label %loop
done:
  store i32 %mixed, ptr %data
  ret void
}

; ptxas leaves a loop of known length alone, so that one gets more copies.
; RUN: scythe-opt %s -target=nvptx -stage=ir -scythe-unroll-known-loops=0 | FileCheck %s --check-prefix=OFF
; CHECK-LABEL:    @known_length(
; CHECK-COUNT-16: load float
; CHECK-NOT:      load float
; OFF-LABEL:      @known_length(
; OFF-NOT:        %value.15
define void @known_length(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
entry:
  %data = load ptr, ptr %object
  br label %loop
loop:
  %index = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sum = phi float [ 0.0, %entry ], [ %more, %loop ]
  %slot = getelementptr float, ptr %data, i64 %index
  %value = load float, ptr %slot
  %more = fadd float %sum, %value
  %next = add i64 %index, 1
  %last = icmp eq i64 %next, 4096
  br i1 %last, label %done, label %loop
done:
  store float %more, ptr %data
  ret void
}
