//===- HostPass.h - Compiling a file for the host ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_HOSTPASS_H
#define SCYTHE_CLANG_FRONTEND_SYCL_HOSTPASS_H

#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/SYCL/PassRunner.h"
#include "clang/Frontend/Utils.h"
#include "clang/Sema/SYCL/SemaSYCL.h"

namespace clang::scythe {

/// Does what Clang would, with the integration header before the file and the
/// kernels bound to it.
class HostAction : public WrapperFrontendAction {
public:
  /// \p Table stands for a header that is compiled apart; it may be null.
  HostAction(const SemaOptions &Options, StringRef IntegrationHeader,
             const KernelTable *Table, std::vector<NameClaim> &Claims)
      : WrapperFrontendAction(nullptr), Options(Options),
        IntegrationHeader(IntegrationHeader), Table(Table), Claims(Claims) {}

  /// Chooses the action to wrap; must be called first.
  void prepare(CompilerInstance &Clang);

private:
  bool BeginInvocation(CompilerInstance &Clang) override;
  bool BeginSourceFileAction(CompilerInstance &Clang) override;
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override;
  void ExecuteAction() override;
  void appendHeaderTo(FrontendInputFile &Input);

  const SemaOptions &Options;
  StringRef IntegrationHeader;
  const KernelTable *Table;
  std::vector<NameClaim> &Claims;
  std::unique_ptr<llvm::MemoryBuffer> ExtendedInput;
};

/// Notes what a device pass includes, which the host pass may not.
std::shared_ptr<DependencyCollector>
makeIncludeCollector(const DependencyOutputOptions &HostOptions);
/// Adds what \p Others has noted to the dependency file that \p Clang writes.
void addDependencies(CompilerInstance &Clang, const Pass &ToRun,
                     const DependencyCollector &Others);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_HOSTPASS_H
