//===- FrontendRunner.h - Running Clang over one source file ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The compilations of a file run in one process, and a warning that several of
/// them find is printed once.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_FRONTENDRUNNER_H
#define SCYTHE_CLANG_FRONTEND_SYCL_FRONTENDRUNNER_H

#include "clang/Frontend/CompilerInstance.h"
#include "llvm/ADT/StringSet.h"

namespace clang::scythe {

struct IncludePrefix;

/// One run of Clang's frontend.
struct FrontendJob {
  CompilerInvocation Invocation;
  /// A header of the cache to start from; empty for none.
  StringRef PrecompiledHeader;
  /// What that holds, unless it is <sycl/sycl.hpp>.
  const IncludePrefix *Prefix = nullptr;
};

/// A compilation of a file of ours, for the target and language of \p Like.
FrontendJob sideJob(const FrontendJob &Like, const FrontendInputFile &Input);

class FrontendRunner {
public:
  using Preparation = llvm::function_ref<void(CompilerInstance &)>;

  /// Returns whether there was no error.
  bool run(const FrontendJob &ToRun, FrontendAction &Action,
           Preparation Prepare = {});
  /// The same for a trial, whose diagnostics nobody sees.
  bool runQuietly(const FrontendJob &ToRun, FrontendAction &Action);

private:
  bool execute(const FrontendJob &ToRun, FrontendAction &Action, bool Quiet,
               Preparation Prepare);
  void bufferInput(FrontendOptions &Options);

  /// The text of an input that can be read only once, such as a pipe.
  std::unique_ptr<llvm::MemoryBuffer> BufferedInput;
  llvm::StringSet<> Printed;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_FRONTENDRUNNER_H
