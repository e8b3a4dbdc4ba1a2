//===- Driver.cpp - The driver of CUDA or HIP -----------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"

namespace scythe::runtime::gpu {

int Driver::start() const {
  int Count = 0;
  Result Code = init(0);
  if (Code == Success)
    Code = countDevices(&Count);
  if (Code == NoDevice || (Code == Success && Count == 0))
    throw Error(Error::Runtime, "the driver is installed but finds no GPU");
  check(Code, "start the driver");
  return Count;
}

void Driver::fail(Result Code, const char *Action) const {
  // Whichever call comes next reports a kernel's crash.
  if (Code == IllegalAddress || (Code >= StackError && Code <= LaunchFailed))
    throw Error(Error::Kernel,
                "a kernel crashed (" + describe(Code) +
                    "), and the GPU is lost to this process; to find the "
                    "cause, rebuild with -g -fsycl-bounds-check or run on the "
                    "native CPU with -fsanitize=address");
  const Error::Kind Kind = Code == OutOfMemory ? Error::MemoryAllocation
                           : Code == LaunchOutOfResources ? Error::NDRange
                                                          : Error::Runtime;
  throw Error(Kind, std::string("cannot ") + Action + ": " + describe(Code));
}

} // namespace scythe::runtime::gpu
