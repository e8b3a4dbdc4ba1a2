// A toolkit that is missing gives one message that says what to do, and no output.
// RUN: rm -f %t.o
// RUN: not %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90 --cuda-path=%S -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=CUDA --implicit-check-not=error:
// CUDA: error: {{.*}}there is no CUDA toolkit in '{{.*}}': give --cuda-path= the folder that holds nvvm/libdevice
// RUN: not %clangxx -fsycl -fsycl-targets=amd_gpu_gfx90a --rocm-path=%S -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=ROCM --implicit-check-not=error:
// ROCM: error: {{.*}}there are no ROCm device libraries in '{{.*}}': give --rocm-path=
// RUN: not env SCYTHE_NO_GPU_TOOLKITS=1 %clangxx -fsycl -fsycl-targets=amd_gpu_gfx90a -c %s -o %t.o 2>&1 \
// RUN:   | FileCheck %s --check-prefix=PRINTF --implicit-check-not=error:
// PRINTF: error: {{.*}}a kernel calls 'printf', which needs ROCm's OCKL: install rocm-device-libs
// RUN: not test -e %t.o
#include <sycl/sycl.hpp>

void launch(sycl::queue &Queue, float X) {
  Queue.single_task([=] { printf("%f\n", sycl::sin(X)); });
}
