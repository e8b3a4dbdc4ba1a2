//===- Options.h - Scythe's command-line options ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Ours are taken out of the command line, and Clang's driver gets the rest.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_OPTIONS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_OPTIONS_H

#include "Targets.h"
#include "clang/Sema/SYCL/SYCLConsumer.h"

namespace clang::scythe {

struct Options {
  bool Enabled = false, DeviceOnly = false, HostOnly = false, LinkOnly = false;
  bool BoundsCheck = false, RemarkParams = false, UseHeaderCache = true;
  bool UseSPIRVBackend = true, IdsFitInInt = false, DropDeadParams = true;
  bool NamesIntelGPU = false;
  bool KernelExceptions = false, FlushDenormals = false;
  bool AnnouncesUnnamedKernels = true, Specialize = true;
  /// For kernels that require none; zero leaves it to the device.
  unsigned DefaultSubGroupSize = 0;
  unsigned RecursionDepth = llvm::scythe::DefaultRecursionDepth;
  std::string IntegrationHeader, HostCompiler, CudaPath, RocmPath;
  std::vector<std::string> HostCompilerArguments, WarningFlags, PtxasArguments;

  std::vector<DeviceTarget> Targets;
  /// The user named no target.
  bool HasDefaultTargets = false;
  /// From -Xsycl-target-frontend: for the compilations of one kind, or else for
  /// all.
  std::vector<std::pair<std::optional<TargetKind>, std::string>>
      DeviceArguments;

  /// The file of -MJ, and the command line without that option.
  std::string CompileCommands;
  std::vector<std::string> RecordedArguments;

  /// What is left for Clang.
  std::vector<std::string> ClangArguments;
  /// About options that were accepted, but do not do what they ask.
  std::vector<std::string> Warnings;

  SemaOptions semaOptions() const {
    return {WarningFlags, KernelExceptions, !HostCompiler.empty(),
            DefaultSubGroupSize};
  }
  /// The -D options that tell headers of these, in every compilation and
  /// compiler.
  std::vector<std::string> macroArguments() const;
};

/// \p Arguments has no program name and no response files.
Expected<Options> parseOptions(ArrayRef<const char *> Arguments);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_OPTIONS_H
