//===- FrontendArguments.h - The -cc1 command lines -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang's driver plans a file's compilation for the host. A device compilation
/// is that same plan, less what concerns the host's machine alone.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_FRONTENDARGUMENTS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_FRONTENDARGUMENTS_H

#include "Build.h"
#include "clang/Frontend/SYCL/PredefinedMacros.h"

namespace clang::scythe {

using Arguments = std::vector<std::string>;

/// \p Planned is what Clang would pass to -cc1, without that word.
Arguments hostArguments(const Build &B, ArrayRef<const char *> Planned);
Arguments deviceArguments(const Build &B, ArrayRef<const char *> Planned,
                          const DeviceCompilationPlan &Device);

/// Fails after Clang has said why.
Expected<FrontendJob> makeFrontendJob(const Build &B, const Arguments &CC1);

/// The macros of \p Host that every device compilation predefines too.
Expected<MacroTable> sharedMacrosOf(const Build &B,
                                    const CompilerInvocation &Host);
/// makeFrontendJob() of deviceArguments(), in a compilation that sees the
/// program as \p Host.
Expected<FrontendJob> makeDeviceFrontendJob(const Build &B,
                                            ArrayRef<const char *> Planned,
                                            const DeviceCompilationPlan &Device,
                                            const CompilerInvocation &Host,
                                            const MacroTable &Macros);

/// What the code generators take from the host's command line.
llvm::scythe::DeviceJob deviceJobOf(const Build &B,
                                    const CompilerInvocation &Host);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_FRONTENDARGUMENTS_H
