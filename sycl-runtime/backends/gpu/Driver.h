//===- Driver.h - The driver of CUDA or HIP ---------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// HIP copies most of the CUDA driver API, down to the values of flags and
/// results. This declares the part that the two share and we use.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_DRIVER_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_DRIVER_H

#include "Error.h"
#include <cstddef>
#include <cstdint>

namespace scythe::runtime::gpu {

using StreamHandle = struct OpaqueStream *;
using EventHandle = struct OpaqueEvent *;
using ModuleHandle = struct OpaqueModule *;
using FunctionHandle = struct OpaqueFunction *;

enum Result : int {
  Success = 0,
  OutOfMemory = 2,
  NoDevice = 100,
  IllegalState = 401,
  NotReady = 600,
  IllegalAddress = 700,
  LaunchOutOfResources = 701,
  StackError = 714,  ///< The first of several ways in which a kernel crashes.
  LaunchFailed = 719 ///< The last of them.
};

enum FunctionAttribute : int {
  MaxThreadsPerBlock = 0,
  StaticSharedBytes = 1,
  PrivateBytesPerThread = 3
};

inline constexpr unsigned NonBlockingStream = 1, UntimedEvent = 2,
                          PortableAndMapped = 3, AttachedToAllStreams = 1;

/// Never destroyed, since static destructors may still submit work.
class Driver {
public:
#define SCYTHE_GPU_FUNCTION(Member, CUDA, HIP, ...)                            \
  Result (*Member)(__VA_ARGS__) = nullptr;
#include "DriverFunctions.def"

  /// Either side may be any kind of memory.
  virtual Result copy(void *To, const void *From, std::size_t Bytes,
                      StreamHandle Stream) const = 0;
  virtual Result copyRows(void *To, std::size_t ToPitch, const void *From,
                          std::size_t FromPitch, std::size_t RowBytes,
                          std::size_t Rows, StreamHandle Stream) const = 0;
  /// Such as "CUDA error 700: an illegal memory access was encountered".
  virtual std::string describe(Result Code) const = 0;

  /// Throws unless \p Code is Success. \p Action completes "cannot ...".
  void check(Result Code, const char *Action) const {
    if (Code != Success)
      fail(Code, Action);
  }
  /// Starts the driver, and returns how many GPUs it has: at least one.
  int start() const;

protected:
  ~Driver() = default;

private:
  [[noreturn]] void fail(Result Code, const char *Action) const;
};

} // namespace scythe::runtime::gpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_DRIVER_H
