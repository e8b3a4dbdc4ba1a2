// A GPU knows its architecture and its free memory, and lacks Intel's aspects.
// RUN: %clangxx %for_gpus %s -o %t
// RUN: %on_cuda %t | FileCheck %s --check-prefixes=CHECK,CUDA
// RUN: %on_hip %t | FileCheck %s --check-prefixes=CHECK,HIP
#include <sycl/sycl.hpp>

namespace ext = sycl::ext::oneapi::experimental;
namespace intel = sycl::ext::intel::info::device;

static const char *nameOf(sycl::aspect Aspect) {
  switch (Aspect) {
#define __SYCL_ASPECT(Name, Value)                                             \
  case sycl::aspect::Name:                                                     \
    return #Name;
#include <sycl/info/aspects.def>
#include <sycl/info/aspects_deprecated.def>
  }
  return "";
}

int main() {
  const sycl::device Device;
  // CUDA: nvidia=1 amd=0 intel=0 known=1
  // HIP: nvidia=0 amd=1 intel=0 known=1
  std::printf("nvidia=%d amd=%d intel=%d known=%d\n",
              Device.ext_oneapi_architecture_is(ext::arch_category::nvidia_gpu),
              Device.ext_oneapi_architecture_is(ext::arch_category::amd_gpu),
              Device.ext_oneapi_architecture_is(ext::arch_category::intel_gpu),
              !Device.ext_oneapi_architecture_is(ext::architecture::unknown));
  // CHECK: ext_intel_free_memory=1: 4 GiB
  constexpr auto Free = sycl::aspect::ext_intel_free_memory;
  std::printf("%s=%d: %lu GiB\n", nameOf(Free), Device.has(Free),
              Device.get_info<intel::free_memory>() >> 30);
  try {
    Device.get_info<intel::uuid>();
  } catch (const sycl::exception &Error) {
    // CHECK: the device lacks aspect::ext_intel_device_info_uuid
    std::puts(Error.what());
  }
}
