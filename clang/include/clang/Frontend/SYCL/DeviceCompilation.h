//===- DeviceCompilation.h - Compiling a file for a device ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_DEVICECOMPILATION_H
#define SCYTHE_CLANG_FRONTEND_SYCL_DEVICECOMPILATION_H

#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/Sema/SYCL/SYCLConsumer.h"
#include "llvm/IR/Module.h"

namespace clang::scythe {

/// The attribute of a SYCL_EXTERNAL function that the file calls but does not
/// define. Its value is the function's name for people.
inline constexpr StringRef ImportAttribute = "scythe-import";

struct DeviceCompilationResult {
  KernelTable Table;
  VariableTable Variables;
  /// Unoptimised. Only kernels and SYCL_EXTERNAL functions are external.
  std::unique_ptr<llvm::Module> Code;
  bool IsModuleUnit = false;
  /// Set if the compilation writes a module file.
  std::shared_ptr<PCHBuffer> ModuleFile;
};

class DeviceAction : public HostLayoutAction {
public:
  /// \param Context gets the code; null to check and decompose only.
  /// \param FirstTable is the table of an earlier device compilation, if there
  /// was one. The host follows that, so the code takes its parameters.
  DeviceAction(const SemaOptions &Options, llvm::LLVMContext *Context,
               const KernelTable *FirstTable)
      : Options(Options), Context(Context), FirstTable(FirstTable) {}

  DeviceCompilationResult Result;

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override;

  const SemaOptions &Options;
  llvm::LLVMContext *Context;
  const KernelTable *FirstTable;
};

/// Deletes what no external function of \p M needs.
void removeUnusedCode(llvm::Module &M);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_DEVICECOMPILATION_H
