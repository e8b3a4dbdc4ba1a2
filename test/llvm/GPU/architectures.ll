; Each architecture gets the oldest format that serves, and an unknown one gets advice.
; RUN: sed s/TRIPLE/nvptx64-nvidia-cuda/ %s > %t.nv.ll
; RUN: sed s/TRIPLE/amdgcn-amd-amdhsa/ %s > %t.amd.ll

; RUN: scythe-opt %t.nv.ll -target=nvptx -stage=asm | FileCheck %s --check-prefix=PTX -DVERSION=6.3 -DCHIP=sm_70
; RUN: scythe-opt %t.nv.ll -target=nvptx -stage=asm -arch=sm_90 | FileCheck %s --check-prefix=PTX -DVERSION=7.8 -DCHIP=sm_90
; RUN: scythe-opt %t.nv.ll -target=nvptx -stage=asm -arch=sm_120 | FileCheck %s --check-prefix=PTX -DVERSION=8.7 -DCHIP=sm_120
; PTX:      .version [[VERSION]]
; PTX-NEXT: .target [[CHIP]]

; RUN: scythe-opt %t.amd.ll -target=amdgcn -stage=code -arch=gfx90a:xnack+ | llvm-readelf -h --notes - | FileCheck %s --check-prefix=AMD
; AMD: ABI Version: 3
; AMD: Type: DYN
; AMD: .symbol: kernel.kd
; AMD: amdhsa.target: 'amdgcn-amd-amdhsa--gfx90a:xnack+'

; RUN: not scythe-opt %t.nv.ll -target=nvptx -arch=sm_91 2>&1 | FileCheck %s --check-prefix=BAD-SM
; BAD-SM: error: unknown NVIDIA GPU architecture 'sm_91'; name one from sm_50 on
; RUN: not scythe-opt %t.amd.ll -target=amdgcn -arch=gfx999 2>&1 | FileCheck %s --check-prefix=BAD-GFX
; BAD-GFX: error: unknown AMD GPU architecture 'gfx999'; name one chip
; RUN: not scythe-opt %t.amd.ll -target=amdgcn -arch=gfx1100:xnack+ 2>&1 | FileCheck %s --check-prefix=BAD-SETTING
; BAD-SETTING: error: gfx1100 has no setting 'xnack+'
target triple = "TRIPLE"

define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="8:8" "scythe-params"="p0:8" {
  %out = load ptr, ptr %object
  store i32 1, ptr %out
  ret void
}
