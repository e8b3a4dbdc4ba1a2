; A captured array is indexed where it lies: among the parameters, or in device memory once it is too large for them.
; RUN: sed s/TRIPLE/nvptx64-nvidia-cuda/ %s | scythe-opt -target=nvptx -stage=asm \
; RUN:   | FileCheck %s --check-prefix=PTX --implicit-check-not=.local
; RUN: sed s/TRIPLE/amdgcn-amd-amdhsa/ %s | scythe-opt -target=amdgcn -stage=asm | FileCheck %s --check-prefix=AMD
target triple = "TRIPLE"

%Small = type { ptr, [49 x float] }
%Large = type { ptr, [4096 x float] }

declare i64 @__scythe_global_id(i32)

; PTX-LABEL: .entry fits(
; PTX:         .param .align 4 .b8 fits_param_1[196]
; PTX:         ld.param.b32 {{.*}}, [%rd
; AMD:       .size: 196
; AMD:       .name: fits
; AMD-NEXT:  .private_segment_fixed_size: 0
define void @fits(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="208:8" "scythe-params"="p0:8,b8:196" {
  %out = load ptr, ptr %object
  %id = call i64 @__scythe_global_id(i32 0)
  %taps = getelementptr inbounds %Small, ptr %object, i32 0, i32 1
  %tap = getelementptr inbounds [49 x float], ptr %taps, i64 0, i64 %id
  %value = load float, ptr %tap
  store float %value, ptr %out
  ret void
}

; PTX-LABEL: .entry spills(
; PTX-NEXT:    .param .u64 .ptr .global .align 8 spills_param_0
; PTX:         ld.global.nc.b32
; AMD:       .name: spills
; AMD-NEXT:  .private_segment_fixed_size: 0
define void @spills(ptr %object) "scythe-kernel"="nd_range:1" "scythe-object"="16392:8" "scythe-params"="p0:8,b8:16384" {
  %out = load ptr, ptr %object
  %id = call i64 @__scythe_global_id(i32 0)
  %tap = getelementptr inbounds %Large, ptr %object, i32 0, i32 1, i64 %id
  %value = load float, ptr %tap
  store float %value, ptr %out
  ret void
}
