//===- Driver.h - The part of OpenCL that we use ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Declared here, so that building Scythe needs no OpenCL headers.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_DRIVER_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_DRIVER_H

#include "FloatEnvironment.h"
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace scythe::runtime::opencl {

using PlatformHandle = struct OpaquePlatform *;
using DeviceHandle = struct OpaqueDevice *;
using ContextHandle = struct OpaqueContext *;
using ProgramHandle = struct OpaqueProgram *;
using KernelHandle = struct OpaqueKernel *;
using QueueHandle = struct OpaqueQueue *;
using EventHandle = struct OpaqueEvent *;
using MemoryHandle = struct OpaqueMemory *;
using Bits = std::uint64_t;

enum Status : int {
  Success = 0,
  AllocationFailure = -4,
  OutOfResources = -5,
  OutOfHostMemory = -6,
  InvalidValue = -30,
  InvalidArgumentValue = -50,
  InvalidArgumentSize = -51,
  InvalidKernelArguments = -52,
  InvalidGroupSize = -54,
  InvalidItemSize = -55,
  InvalidGlobalSize = -63
};

enum class Query : unsigned {
  PlatformVersion = 0x901,
  PlatformName = 0x902,
  PlatformVendor = 0x903,
  PlatformExtensions = 0x904,
  DeviceType = 0x1000,
  VendorId = 0x1001,
  ComputeUnits = 0x1002,
  MaxGroupItems = 0x1004,
  MaxGroupSize = 0x1005,
  ClockMHz = 0x100C,
  AddressBits = 0x100D,
  MaxAllocationBytes = 0x1010,
  MaxParameterBytes = 0x1017,
  FloatFeatures = 0x101B,
  CacheLineBytes = 0x101D,
  CacheBytes = 0x101E,
  GlobalMemoryBytes = 0x101F,
  LocalMemoryBytes = 0x1023,
  HasECC = 0x1024,
  TimerResolution = 0x1025,
  DeviceName = 0x102B,
  DeviceVendor = 0x102C,
  DriverVersion = 0x102D,
  DeviceVersion = 0x102F,
  Extensions = 0x1030,
  DoubleFeatures = 0x1032,
  VectorBytes = 0x1036,
  SVMFeatures = 0x1053,
  ILVersions = 0x105B,
  AtomicFeatures = 0x1063,
  FenceFeatures = 0x1064,
  ContextDevices = 0x1081,
  QueueContext = 0x1090,
  QueueDevice = 0x1091,
  QueueProperties = 0x1093,
  MemoryType = 0x1100,
  MemorySize = 0x1102,
  MemoryContext = 0x1106,
  ImageFormat = 0x1110,
  ImageWidth = 0x1114,
  ImageHeight = 0x1115,
  ImageDepth = 0x1116,
  ProgramContext = 0x1161,
  BuildLog = 0x1183,
  ProgramBinaryType = 0x1184,
  KernelArgumentCount = 0x1191,
  KernelContext = 0x1193,
  KernelProgram = 0x1194,
  KernelAttributes = 0x1195,
  KernelGroupItems = 0x11B0,
  KernelRequiredGroup = 0x11B1,
  KernelGroupMultiple = 0x11B3,
  KernelPrivateBytes = 0x11B4,
  SVMPointers = 0x11B6,
  EventStatus = 0x11D3,
  EventContext = 0x11D4,
  EventEndTime = 0x1283,
  KernelSubGroupSize = 0x2033,
  SubGroupSizes = 0x4108,
  HostMemoryFeatures = 0x4190,
  SharedMemoryFeatures = 0x4192,
  IndirectHostAccess = 0x4200,
  IndirectDeviceAccess = 0x4201,
  IndirectSharedAccess = 0x4202,
  MemoryAddresses = 0x5001,
  DevicePointers = 0x5002
};

inline constexpr Bits CPUDevice = 2, GPUDevice = 4, AnyDevice = 0xffffffff,
                      OutOfOrderQueue = 1, ProfiledQueue = 2,
                      ExactDivideAndSqrt = 0x80;

/// A CPU driver compiles and runs kernels on the calling thread, or on threads
/// that inherit its floating-point modes. So no call sees the program's.
template <class Result, class... Parameters> struct EntryPoint {
  Result operator()(Parameters... Arguments) const {
    const DefaultFloatEnvironment ForDriver;
    return Address(Arguments...);
  }
  explicit operator bool() const { return Address; }

  Result (*Address)(Parameters...) = nullptr;
};

/// The entry points of the loader and of one platform.
struct Driver {
#define SCYTHE_CL_FUNCTION(Name, Result, ...)                                  \
  EntryPoint<Result, __VA_ARGS__> Name;
#define SCYTHE_CL_OPTIONAL SCYTHE_CL_FUNCTION
#define SCYTHE_CL_EXTENSION SCYTHE_CL_FUNCTION
#include "Functions.def"

  /// Finds the loader's entry points.
  Driver();
  /// Finds those of extensions.
  void bindTo(PlatformHandle Platform);
};

/// The entry points that only native objects need, which few programs have.
struct InteropFunctions {
#define SCYTHE_CL_FUNCTION(Name, Result, ...)                                  \
  EntryPoint<Result, __VA_ARGS__> Name;
#include "InteropFunctions.def"
};

/// Looks them up on first use.
const InteropFunctions &interopCalls();

/// Throws unless \p Code is Success. \p Action completes "cannot ...".
void check(Status Code, const char *Action);

// These call a clGet*Info function. A query that fails gives zero or nothing.

template <class T, class Getter, class... Keys>
T queryValue(Getter Get, Keys... Key) {
  T Value{};
  Get(Key..., sizeof(Value), &Value, nullptr);
  return Value;
}

template <class T, class Getter, class... Keys>
std::vector<T> queryArray(Getter Get, Keys... Key) {
  std::size_t Bytes = 0;
  if (Get(Key..., 0, nullptr, &Bytes) != Success)
    return {};
  std::vector<T> Values(Bytes / sizeof(T));
  Get(Key..., Values.size() * sizeof(T), Values.data(), nullptr);
  return Values;
}

template <class Getter, class... Keys>
std::string queryText(Getter Get, Keys... Key) {
  const std::vector<char> Letters = queryArray<char>(Get, Key...);
  std::string Text(Letters.begin(), Letters.end());
  Text.erase(Text.find_last_not_of(std::string("\0 \n", 3)) + 1);
  return Text;
}

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_DRIVER_H
