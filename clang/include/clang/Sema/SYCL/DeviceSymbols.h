//===- DeviceSymbols.h - What a file offers to devices ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DEVICESYMBOLS_H
#define SCYTHE_CLANG_SEMA_SYCL_DEVICESYMBOLS_H

#include "clang/AST/Decl.h"
#include "llvm/ADT/SetVector.h"

namespace clang::scythe {

/// Gathers, as a file is parsed, what no kernel need lead to.
class DeviceSymbols {
public:
  /// Looks at \p Declared and at its members.
  void note(Decl &Declared);
  void noteIfDeviceGlobal(const VarDecl &Variable);

  /// Lists them in the syntax tree, which is about to be precompiled.
  void save(ASTContext &Context) const;
  /// Puts those of the precompiled header, if there is one, before the others.
  void restore(ASTContext &Context);

  /// The definitions that are marked SYCL_EXTERNAL.
  llvm::SetVector<FunctionDecl *> Exports;
  llvm::SetVector<const VarDecl *> DeviceGlobals;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DEVICESYMBOLS_H
