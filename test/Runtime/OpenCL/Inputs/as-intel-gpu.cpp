//===- as-intel-gpu.cpp - Makes a CPU pass for Intel's GPU ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A layer for the OpenCL loader. Like Debian 12's driver, the device takes no
/// SPIR-V after 1.2.
//===----------------------------------------------------------------------===//

#include "backends/opencl/Driver.h"

#include <algorithm>
#include <cstring>

using namespace scythe::runtime::opencl;

static decltype(Driver::GetDeviceInfo.Address) AskDriver;

static Status getDeviceInfo(DeviceHandle Device, Query What, std::size_t Room,
                            void *Into, std::size_t *Needed) {
  const auto Answer = [&](const auto &Value) {
    if (Needed)
      *Needed = sizeof(Value);
    if (Into)
      std::memcpy(Into, &Value, std::min(Room, sizeof(Value)));
    return Success;
  };
  switch (What) {
  case Query::DeviceType:
    return Answer(GPUDevice);
  case Query::VendorId:
    return Answer(0x8086U);
  case Query::ILVersions:
    return Answer("SPIR-V_1.2");
  case Query::Extensions:
    return Answer("cl_intel_subgroups cl_intel_subgroups_long cl_khr_fp16 "
                  "cl_intel_unified_shared_memory cl_khr_fp64 "
                  "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics");
  default:
    return AskDriver(Device, What, Room, Into, Needed);
  }
}

#include "layer.h"
