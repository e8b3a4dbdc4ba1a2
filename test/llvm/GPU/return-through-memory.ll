; No function returns a value to ptxas, which may recompute it wrongly after a later call.
; RUN: scythe-opt %s -passes=return-through-memory | FileCheck %s
; RUN: scythe-opt %s -target=nvptx -stage=asm | FileCheck %s --check-prefix=PTX --implicit-check-not=retval
; PTX-COUNT-2: call.uni
target triple = "nvptx64-nvidia-cuda"

; CHECK-LABEL: define internal void @square(i64 %0, ptr addrspace(5) %1)
; CHECK:         store i64 %product, ptr addrspace(5) %1
define internal noundef i64 @square(i64 %x) noinline memory(none) {
  %product = mul i64 %x, %x
  ret i64 %product
}

; CHECK-LABEL: define void @kernel(
; CHECK:         %[[SLOT:.*]] = addrspacecast
; CHECK:         call void @square(i64 %x, ptr addrspace(5) %[[SLOT]]){{$}}
; CHECK-NEXT:    %[[FIRST:.*]] = load i64, ptr addrspace(5) %[[SLOT]]
; CHECK-NEXT:    call void @square(i64 %[[FIRST]], ptr addrspace(5) %[[SLOT]]){{$}}
; CHECK-NEXT:    %[[SECOND:.*]] = load i64, ptr addrspace(5) %[[SLOT]]
; CHECK-NEXT:    sub i64 %[[FIRST]], %[[SECOND]]
; CHECK-NOT:   memory(none)
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %data = load ptr, ptr %object
  %x = load i64, ptr %data
  %first = call i64 @square(i64 %x) memory(none)
  %second = call i64 @square(i64 %first) memory(none)
  %difference = sub i64 %first, %second
  store i64 %difference, ptr %data
  ret void
}
