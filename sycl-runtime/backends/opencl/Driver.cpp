//===- Driver.cpp - The part of OpenCL that we use ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Driver.h"
#include "DriverLibrary.h"
#include "Error.h"

namespace scythe::runtime::opencl {

static DriverLibrary openLoader() {
  return {{"libOpenCL.so.1", "libOpenCL.so"},
          "install an OpenCL loader (ocl-icd-libopencl1) and a driver that "
          "takes SPIR-V"};
}

const InteropFunctions &interopCalls() {
  static const InteropFunctions Instance = [] {
    const DriverLibrary Loader = openLoader();
    InteropFunctions Found;
#define SCYTHE_CL_FUNCTION(Name, ...)                                          \
  Loader.require(Found.Name.Address, "cl" #Name);
#include "InteropFunctions.def"
    return Found;
  }();
  return Instance;
}

Driver::Driver() {
  const DriverLibrary Loader = openLoader();
#define SCYTHE_CL_FUNCTION(Name, ...) Loader.require(Name.Address, "cl" #Name);
#define SCYTHE_CL_OPTIONAL(Name, ...) Loader.lookUp(Name.Address, "cl" #Name);
#define SCYTHE_CL_EXTENSION(...)
#include "Functions.def"
}

void Driver::bindTo(PlatformHandle Platform) {
#define SCYTHE_CL_FUNCTION(...)
#define SCYTHE_CL_OPTIONAL(...)
#define SCYTHE_CL_EXTENSION(Name, ...)                                         \
  Name.Address = reinterpret_cast<decltype(Name.Address)>(                     \
      GetExtensionFunctionAddressForPlatform(Platform, "cl" #Name));
#include "Functions.def"
}

void check(Status Code, const char *Action) {
  const auto Failure = [&](Error::Kind Kind, const char *Reason) {
    return Error(Kind, std::string("cannot ") + Action + ": " + Reason +
                           " (OpenCL error " + std::to_string(Code) + ")");
  };
  switch (Code) {
  case Success:
    return;
  case AllocationFailure:
  case OutOfHostMemory:
    throw Failure(Error::MemoryAllocation, "out of memory");
  case OutOfResources:
    throw Failure(Error::Runtime, "the device is out of resources");
  case InvalidArgumentValue:
  case InvalidArgumentSize:
  case InvalidKernelArguments:
    throw Failure(Error::KernelArgument, "the driver refuses an argument");
  case InvalidGroupSize:
  case InvalidItemSize:
    throw Failure(Error::NDRange, "the driver refuses the work-group size");
  case InvalidGlobalSize:
    throw Failure(Error::NDRange, "the range is too large for the driver");
  default:
    throw Failure(Error::Runtime, "the driver reports a failure");
  }
}

} // namespace scythe::runtime::opencl
