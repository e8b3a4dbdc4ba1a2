//===- DeviceCodeEmitter.h - LLVM IR for what kernels reach -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang's code generator is given only the declarations that the checks have
/// reached, so host code costs a device compilation nothing and cannot upset
/// it.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_DEVICECODEEMITTER_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_DEVICECODEEMITTER_H

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "llvm/IR/Module.h"

namespace clang::scythe {

struct DeviceRoot {
  FunctionDecl *Function;
  /// The symbol that it gets; empty for its mangled name.
  StringRef Symbol;
};

/// Returns null once it has diagnosed a problem. Only \p Roots are external.
std::unique_ptr<llvm::Module> emitDeviceCode(CompilerInstance &Clang,
                                             ArrayRef<DeviceRoot> Roots,
                                             DeviceCodeChecker &Checker,
                                             llvm::LLVMContext &Context,
                                             const Diagnoser &Report);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_DEVICECODEEMITTER_H
