//===- lesser-driver.cpp - Hides features of a real driver ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A layer for the OpenCL loader. POINTERS is the best way to have pointers
/// that a device still reports: "fine" or "coarse" SVM, or "addresses".
//===----------------------------------------------------------------------===//

#include "backends/opencl/Driver.h"

#include <cstdlib>
#include <cstring>
#include <string_view>

using namespace scythe::runtime::opencl;

static decltype(Driver::GetDeviceInfo.Address) AskDriver;

static Status getDeviceInfo(DeviceHandle Device, Query What, std::size_t Room,
                            void *Into, std::size_t *Needed) {
  const Status Result = AskDriver(Device, What, Room, Into, Needed);
  if (Result != Success || !Into)
    return Result;
  const std::string_view Best = std::getenv("POINTERS");
  if (What == Query::SVMFeatures)
    *static_cast<Bits *>(Into) &= Best == "fine" ? 3 : Best == "coarse" ? 1 : 0;
  if (What == Query::Extensions)
    if (char *Name = std::strstr(static_cast<char *>(Into),
                                 "cl_intel_unified_shared_memory"))
      *Name = '_';
  return Success;
}

#include "layer.h"
