; Accesses are scalar, contiguous or gathered, as the shape of the address allows.
; RUN: scythe-opt -passes=cpu-widen,adce %s | FileCheck %s

; CHECK: load i32, ptr %object
; CHECK: call <8 x i32> @llvm.masked.load.v8i32
; CHECK: call <8 x i32> @llvm.masked.gather.v8i32
; CHECK: store <8 x i32>
; CHECK: call void @llvm.masked.store.v8i32
define void @kernel(ptr %object, ptr %launch, ptr %local, ptr %private, ptr %work, i64 %x, i64 %y, i64 %z, i64 %remaining) "scythe-kernel"="nd_range:1" {
  %same = load i32, ptr %object
  %narrow = trunc i64 %x to i32
  %sum = add i32 %narrow, %same
  %index = sext i32 %sum to i64
  %adjacent = getelementptr i32, ptr %launch, i64 %index
  %loaded = load i32, ptr %adjacent
  %anywhere = getelementptr i32, ptr %launch, i32 %loaded
  %gathered = load i32, ptr %anywhere
  store i32 %gathered, ptr %adjacent
  ret void
}
