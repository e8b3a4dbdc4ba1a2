; Barriers, shuffles, ballots and local memory become each GPU's own instructions.
; RUN: sed s/TRIPLE/nvptx64-nvidia-cuda/ %s | scythe-opt -target=nvptx -stage=asm | FileCheck %s --check-prefix=PTX
; RUN: sed s/TRIPLE/amdgcn-amd-amdhsa/ %s > %t.ll
; RUN: scythe-opt %t.ll -target=amdgcn -arch=gfx90a -stage=asm | FileCheck %s --check-prefix=AMD -DWAVE=64
; RUN: scythe-opt %t.ll -target=amdgcn -arch=gfx1100 -stage=asm | FileCheck %s --check-prefix=AMD -DWAVE=32
target triple = "TRIPLE"

declare ptr @__scythe_local_memory()
declare void @__scythe_work_group_barrier() convergent
declare i32 @__scythe_sub_group_max_size()
declare i32 @__scythe_sub_group_local_id()
declare i64 @__scythe_sub_group_shuffle64(i64, i32) convergent
declare i64 @__scythe_sub_group_ballot(i1) convergent

; PTX:         .extern .shared .align 128
; PTX:         .reqntid 128, 2, 1
; PTX:         st.shared.b32 [{{.*}}], 32;
; PTX:         bar.sync 0;
; PTX:         ld.shared
; PTX-COUNT-2: shfl.sync.idx.b32
; PTX:         vote.sync.ballot.b32

; AMD:         v_{{.*}}mov_b32{{.*}}, [[WAVE]]
; AMD:         s_barrier
; AMD-COUNT-2: ds_bpermute_b32
; AMD:         .max_flat_workgroup_size: 256
; AMD:         .wavefront_size: [[WAVE]]
define void @kernel(ptr %object) convergent #0 {
  %out = load ptr, ptr %object
  %local = call ptr @__scythe_local_memory()
  %lane = call i32 @__scythe_sub_group_local_id()
  %size = call i32 @__scythe_sub_group_max_size()
  %mine = getelementptr i64, ptr %local, i32 %lane
  store i32 %size, ptr %mine
  call void @__scythe_work_group_barrier()
  %pair = load i64, ptr %mine, align 8
  %other = xor i32 %lane, 1
  %moved = call i64 @__scythe_sub_group_shuffle64(i64 %pair, i32 %other)
  %large = icmp ugt i64 %moved, 12345678901
  %votes = call i64 @__scythe_sub_group_ballot(i1 %large)
  store i64 %votes, ptr %out
  ret void
}

attributes #0 = { "scythe-kernel"="nd_range:2" "scythe-object"="8:8" "scythe-params"="p0:8" "scythe-group-size"="128:2:1" }
