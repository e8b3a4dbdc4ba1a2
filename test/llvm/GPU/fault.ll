; A failing work-item reports and ends without a trap, which would cost the process its context.
; RUN: sed s/TRIPLE/nvptx64-nvidia-cuda/ %s | scythe-opt -target=nvptx -stage=asm \
; RUN:   | FileCheck %s --check-prefix=PTX --implicit-check-not=trap
; RUN: sed s/TRIPLE/amdgcn-amd-amdhsa/ %s | scythe-opt -target=amdgcn -stage=asm \
; RUN:   | FileCheck %s --check-prefix=AMD --implicit-check-not=s_trap
target triple = "TRIPLE"

declare void @abort() noreturn

; PTX: atom.{{relaxed.sys.global|sys}}.cas.b32
; PTX: exit;
; AMD: global_atomic_cmpswap
; AMD: s_endpgm
define void @kernel(ptr %object) "scythe-kernel"="single_task:1" "scythe-object"="4:4" "scythe-params"="i0:4" {
  %value = load i32, ptr %object
  %bad = icmp eq i32 %value, 0
  br i1 %bad, label %fail, label %done
fail:
  call void @abort()
  unreachable
done:
  ret void
}
