//===- FunctionAddresses.h - Numbers in place of addresses ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_FUNCTIONADDRESSES_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_FUNCTIONADDRESSES_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "llvm/IR/Module.h"

namespace clang::scythe {

/// While it lives, Clang's code generator writes what number() reads.
class FunctionAddresses {
public:
  FunctionAddresses(CompilerInstance &Clang, const DeviceCodeChecker &Checker);
  ~FunctionAddresses();
  FunctionAddresses(const FunctionAddresses &) = delete;
  FunctionAddresses &operator=(const FunctionAddresses &) = delete;

  /// Puts \p M in the form of llvm/SYCL/IndirectCalls.h. Its symbols must still
  /// have their linkage.
  void number(llvm::Module &M) const;

private:
  void prepareVirtualFunctionsOf(const CXXRecordDecl &Class);

  CompilerInstance &Clang;
  const DeviceCodeChecker &Checker;
  llvm::SmallPtrSet<const CXXRecordDecl *, 8> Prepared;
  std::vector<CXXMethodDecl *> LeftOut;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_FUNCTIONADDRESSES_H
