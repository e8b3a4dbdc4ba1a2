; A free instruction that feeds a phi stays in its branch. Once LLVM has hoisted it, it may reach the phi on other paths.
; RUN: scythe-opt %s -target=amdgcn -O0 -stage=asm -print-after=structurizecfg -o /dev/null 2>&1 | FileCheck %s
target triple = "amdgcn-amd-amdhsa"

declare i64 @__scythe_global_id(i32)

; CHECK: {{^}}else:
; CHECK: store volatile i32 2
; CHECK-NEXT: [[LOW:%.*]] = trunc i64
; CHECK-NEXT: [[PINNED:%.*]] = freeze i32 [[LOW]]
; CHECK: phi i32 [ [[PINNED]], %else ]
define void @kernel(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
entry:
  %out = load ptr, ptr %object
  %id = call i64 @__scythe_global_id(i32 0)
  %word = load volatile i64, ptr %out
  %first = icmp eq i64 %id, 0
  br i1 %first, label %then, label %else
then:
  %loaded = load volatile i32, ptr %out
  br label %join
else:
  store volatile i32 2, ptr %out
  %low = trunc i64 %word to i32
  br label %join
join:
  %value = phi i32 [ %loaded, %then ], [ %low, %else ]
  store i32 %value, ptr %out
  ret void
}
