//===- X86Builtins.h - SSE and AVX in device code ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_X86BUILTINS_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_X86BUILTINS_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "llvm/IR/Module.h"

namespace clang::scythe {

/// While it lives, device code calls a function of ours in place of each
/// builtin of the host. lowerX86Intrinsics replaces the intrinsics in those.
class X86Builtins {
public:
  X86Builtins(CompilerInstance &Clang, const DeviceCodeChecker &Checker,
              llvm::LLVMContext &Context);
  X86Builtins(const X86Builtins &) = delete;
  ~X86Builtins();

  /// Adds those functions to the code that calls them.
  void defineIn(llvm::Module &M);

private:
  FunctionDecl *declare(const FunctionDecl &Like, const Twine &Symbol);
  FunctionDecl *makeWrapper(CallExpr &Call, unsigned HostBuiltinCount);
  void generate(ArrayRef<FunctionDecl *> Wrappers, llvm::LLVMContext &Context);

  CompilerInstance &Clang;
  ASTContext &AST;
  std::vector<std::pair<CallExpr *, Expr *>> OldCallees;
  std::unique_ptr<llvm::Module> Definitions;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_X86BUILTINS_H
