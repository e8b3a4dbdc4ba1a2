//===- DeviceGenerator.h - Clang's IR generator for a device ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_DEVICEGENERATOR_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_DEVICEGENERATOR_H

#include "ClangVersions.h"
#include "llvm/IR/Module.h"

namespace clang::scythe {

/// A generator that is ready for declarations.
inline std::unique_ptr<CodeGenerator>
startDeviceGenerator(CompilerInstance &Clang, StringRef ModuleName,
                     llvm::LLVMContext &Context) {
  auto Generator = createCodeGenerator(Clang, ModuleName, Context);
  // Otherwise it generates a C++20 module's initializers, which are host code.
  LangOptions &Language = Clang.getLangOpts();
  const bool HasModules = Language.CPlusPlusModules;
  Language.CPlusPlusModules = false;
  Generator->Initialize(Clang.getASTContext());
  Language.CPlusPlusModules = HasModules;
  // SPIR-V's IR is also retargeted to the host, and its structs must keep their
  // offsets there.
  llvm::Module &M = *Generator->GetModule();
  if (M.getTargetTriple().isSPIRV())
    M.setDataLayout(M.getDataLayoutStr() + "-i128:128");
  return Generator;
}

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_DEVICEGENERATOR_H
