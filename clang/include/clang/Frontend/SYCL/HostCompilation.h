//===- HostCompilation.h - Compiling a file for the host --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_HOSTCOMPILATION_H
#define SCYTHE_CLANG_FRONTEND_SYCL_HOSTCOMPILATION_H

#include "clang/Frontend/FrontendAction.h"
#include "clang/Frontend/SYCL/FrontendRunner.h"
#include "clang/Frontend/Utils.h"
#include "clang/Sema/SYCL/SYCLConsumer.h"

namespace clang::scythe {

/// What the device compilations of a file leave to the host's.
struct DeviceFindings {
  /// Null if there were none.
  const KernelTable *Table = nullptr;
  /// Empty also if it is compiled apart.
  StringRef IntegrationHeader;
  bool HasOptimizedKernels = false;
};

/// Does what Clang would, with the integration header before the file and the
/// kernels bound to it.
class HostAction : public WrapperFrontendAction {
public:
  HostAction(const SemaOptions &Options, const DeviceFindings &Device,
             std::vector<NameClaim> &Claims)
      : WrapperFrontendAction(nullptr), Options(Options), Device(Device),
        PredefinedHeader(Device.IntegrationHeader), Claims(Claims) {}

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
  const DeviceFindings Device;
  /// The integration header, unless it has been appended to the input.
  StringRef PredefinedHeader;
  std::vector<NameClaim> &Claims;
  std::unique_ptr<llvm::MemoryBuffer> ExtendedInput;
};

/// Notes what a device compilation includes, which the host compilation may
/// not.
std::shared_ptr<DependencyCollector>
makeIncludeCollector(const DependencyOutputOptions &HostOptions);
/// Adds what \p Others has noted to the dependency file that \p Clang writes.
void addDependencies(CompilerInstance &Clang, const FrontendJob &ToRun,
                     const DependencyCollector &Others);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_HOSTCOMPILATION_H
