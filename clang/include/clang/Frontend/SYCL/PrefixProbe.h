//===- PrefixProbe.h - What comes before <sycl/sycl.hpp> --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A precompiled header is read before the file, not where the file includes
/// it. That keeps the meaning only if what the file has before the include can
/// neither change the header nor notice it.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_PREFIXPROBE_H
#define SCYTHE_CLANG_FRONTEND_SYCL_PREFIXPROBE_H

#include "clang/Frontend/SYCL/PassRunner.h"

namespace clang::scythe {

/// Below Scythe's headers: those that a device pass finds before the standard
/// library's.
inline constexpr StringRef DeviceWrappersFolder = "/scythe/device_wrappers";

struct PrefixFacts {
  /// The file includes a SYCL header, or uses SYCL_EXTERNAL.
  bool UsesSYCL = false;
  /// It includes <sycl/sycl.hpp>, and that may as well come first.
  bool CanIncludeFirst = false;
};

/// Preprocesses as much of the file as it takes to know.
/// \param IncludeDir holds Scythe's headers.
/// \param IsSpelledInHeader says whether <sycl/sycl.hpp> has an identifier.
PrefixFacts probePrefix(PassRunner &Runner, const Pass &ToProbe,
                        StringRef IncludeDir,
                        llvm::function_ref<bool(StringRef)> IsSpelledInHeader);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_PREFIXPROBE_H
