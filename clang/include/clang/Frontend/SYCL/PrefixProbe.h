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

#include "clang/Frontend/SYCL/FrontendRunner.h"

namespace clang::scythe {

/// Below Scythe's headers: those that a device compilation finds before the
/// standard library's.
inline constexpr StringRef DeviceWrappersFolder = "/scythe/device_wrappers";

class DirectiveCache;

struct PrefixFacts {
  /// The file includes <sycl/sycl.hpp>, and that may as well come first.
  bool CanIncludeFirst = false;
  /// Its other includes are worth precompiling too.
  bool HasManyMoreHeaders = false;
};

// Each of these preprocesses as much of the file as it takes to know.
// IncludeDir holds Scythe's headers.

/// \param ToProbe starts from a precompiled <sycl/sycl.hpp>.
/// \param IsSpelledInHeader says whether that has an identifier.
PrefixFacts probePrefix(FrontendRunner &Runner, const FrontendJob &ToProbe,
                        StringRef IncludeDir,
                        llvm::function_ref<bool(StringRef)> IsSpelledInHeader);

enum class Guess { No, Maybe, Yes };

/// CanIncludeFirst, as far as it is known before the header is precompiled.
Guess mayIncludeFirst(FrontendRunner &Runner, const CompilerInvocation &ToProbe,
                      StringRef IncludeDir, DirectiveCache &Directives);

/// Whether the file includes a SYCL header, or uses SYCL_EXTERNAL.
bool probeForSYCL(FrontendRunner &Runner, const CompilerInvocation &ToProbe,
                  StringRef IncludeDir);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_PREFIXPROBE_H
