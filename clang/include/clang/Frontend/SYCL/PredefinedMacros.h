//===- PredefinedMacros.h - The same macros in each compilation -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Options that only the host's code generator needs also define macros, and a
/// type that depends on one must not differ between the compilations.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_PREDEFINEDMACROS_H
#define SCYTHE_CLANG_FRONTEND_SYCL_PREDEFINEDMACROS_H

#include "clang/Frontend/CompilerInvocation.h"
#include <map>

namespace clang::scythe {

/// Each macro's name, and its definition as -D takes it.
using MacroTable = std::map<std::string, std::string>;

/// Reads lines of `#define`, and passes over the others.
MacroTable parseMacros(StringRef Text);

/// What Clang defines by itself.
MacroTable predefinedMacrosOf(const CompilerInvocation &Invocation);

/// Adds the options that make \p Invocation predefine each of \p Wanted. Its
/// own -D and -U still have the last word.
/// \param KeepOthers is false to undefine all other predefined macros.
void adoptMacros(CompilerInvocation &Invocation, const MacroTable &Wanted,
                 bool KeepOthers);

/// Of a macro as -D takes it.
StringRef macroNameOf(StringRef Definition);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_PREDEFINEDMACROS_H
