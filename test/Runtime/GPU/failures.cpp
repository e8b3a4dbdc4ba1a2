// What a driver refuses becomes an exception that says what to do.
// RUN: %clangxx -fsycl -fsycl-targets=nvidia_gpu_sm_90,amd_gpu_gfx90a %s -o %t
// DEFINE: %{check} = %t 2>&1 | FileCheck %s --implicit-check-not=_ZTS --check-prefix

// RUN: %on_cuda MOCK_ARCH=80 %{check}=CHIP -DBUILT=sm_90 -DFOUND=sm_80 -DFLAG=nvidia_gpu_sm_80
// RUN: %on_hip MOCK_ARCH=gfx1100 %{check}=CHIP -DBUILT=gfx90a -DFOUND=gfx1100 -DFLAG=amd_gpu_gfx1100
// CHIP-DAG: it is for [[BUILT]], but this GPU is [[FOUND]]
// CHIP-DAG: -fsycl-targets={{.*}}[[FLAG]]

// RUN: %on_cuda MOCK_VERSION=11040 %{check}=OLD-CUDA
// OLD-CUDA: it needs PTX 7.8, but the driver (CUDA 11.4) reads only up to 7.4; update the driver
// RUN: %on_hip MOCK_VERSION=50200000 %{check}=OLD-HIP
// OLD-HIP: it needs HIP 5.7, but the driver is HIP 5.2; update ROCm

// RUN: %on_hip MOCK_FAIL='load-elf 209' %{check}=LOAD
// LOAD: the driver cannot load the code object (HIP error 209: mock failure)

// RUN: %on_cuda MOCK_FAIL='load-elf 209' %{check}=FALLBACK
// FALLBACK: mock: load PTX
// FALLBACK: finished

// RUN: %on_cuda MOCK_FAIL='wait 700' %{check}=CRASH
// RUN: %on_hip MOCK_FAIL='wait 700' %{check}=CRASH
// RUN: %on_hip MOCK_FAIL='wait 719' %{check}=EXCEPTION
// EXCEPTION: a kernel crashed (HIP error 719
// CRASH: a kernel crashed ({{.*}} error 700{{.*}} -fsycl-bounds-check

// RUN: %on_cuda MOCK_FAIL='init 100' sycl-ls --verbose 2>&1 | FileCheck %s --check-prefix=NONE
// NONE: the driver is installed but finds no GPU
#include <sycl/sycl.hpp>

int main() {
  try {
    sycl::queue Queue{[](const sycl::exception_list &Failures) {
      std::rethrow_exception(*Failures.begin());
    }};
    Queue.single_task([] {});
    Queue.wait_and_throw();
    std::puts("finished");
  } catch (const sycl::exception &Failure) {
    std::puts(Failure.what());
  }
}
