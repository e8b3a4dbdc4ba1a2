; Each device global is found through its slot of the table, once in a function.
; RUN: scythe-opt %s -passes=lower-device-globals | FileCheck %s --implicit-check-not=device_global
target triple = "nvptx64-nvidia-cuda"

@__scythe_device_global_a1 = external addrspace(1) global i32
@__scythe_device_global_b2 = external addrspace(1) global [2 x i32]

; CHECK: [[TABLE:%.*]] = call ptr addrspace(1) @__scythe_hidden_global(
; CHECK: [[SLOT:%.*]] = getelementptr inbounds i64, ptr addrspace(1) [[TABLE]], i64 1
; CHECK: [[LOADED:%.*]] = load ptr, ptr addrspace(1) [[SLOT]], {{.*}} !invariant.load
; CHECK: [[SECOND:%.*]] = addrspacecast ptr [[LOADED]]
; CHECK: [[FIRST:%.*]] = addrspacecast
; CHECK: store i32 1, ptr addrspace(1) [[FIRST]]
; CHECK: store i32 2, ptr addrspace(1) [[FIRST]]
; CHECK: getelementptr i8, ptr addrspace(1) [[SECOND]], i64 4
define void @writes() {
  store i32 1, ptr addrspace(1) @__scythe_device_global_a1
  store i32 2, ptr addrspace(1) @__scythe_device_global_a1
  store i32 3, ptr addrspace(1) getelementptr (i8, ptr addrspace(1) @__scythe_device_global_b2, i64 4)
  ret void
}
