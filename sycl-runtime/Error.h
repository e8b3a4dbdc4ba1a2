//===- Error.h - Failures inside the runtime --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The exception that back ends throw. The runtime turns it into a
/// sycl::exception, so that back ends need no SYCL header.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_ERROR_H
#define SCYTHE_SYCL_RUNTIME_ERROR_H

#include <exception>
#include <string>

namespace scythe::runtime {

/// Not a std::runtime_error: a program that uses libc++ replaces half of that.
class Error : public std::exception {
public:
  /// Each becomes the sycl::errc of the same name.
  enum Kind {
    Runtime,
    Kernel,
    NDRange,
    KernelArgument,
    Build,
    Invalid,
    MemoryAllocation,
    KernelNotSupported,
    FeatureNotSupported
  };

  /// \p Message starts in lower case and holds no mangled name. The runtime
  /// adds the names of the kernel and the device.
  Error(Kind Code, std::string Message)
      : Code(Code), Message(std::move(Message)) {}
  Kind kind() const { return Code; }
  const char *what() const noexcept override { return Message.c_str(); }

private:
  Kind Code;
  std::string Message;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_ERROR_H
