//===- Error.h - Failures inside the runtime --------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The exception that back ends throw. The runtime turns it into a
/// sycl::exception, so that back ends need no SYCL header.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_ERROR_H
#define SCYTHE_SYCL_RUNTIME_ERROR_H

#include <stdexcept>
#include <string>

namespace scythe::runtime {

class Error : public std::runtime_error {
public:
  /// Each becomes the sycl::errc of the same name.
  enum Kind {
    Runtime,
    Kernel,
    NDRange,
    KernelArgument,
    Build,
    MemoryAllocation,
    KernelNotSupported,
    FeatureNotSupported
  };

  /// \p Message starts in lower case and holds no mangled name. The runtime
  /// adds the names of the kernel and the device.
  Error(Kind Code, const std::string &Message)
      : std::runtime_error(Message), Code(Code) {}
  Kind kind() const { return Code; }

private:
  Kind Code;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_ERROR_H
