//===- PrefixScript.h - The text that a prefix is built from ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXSCRIPT_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXSCRIPT_H

#include "clang/Frontend/SYCL/IncludePrefix.h"

namespace clang::scythe {

/// The steps of a prefix as a source file. Prefixes with equal keys have equal
/// scripts.
struct PrefixScript {
  /// Stands for the next #include, which has to be looked up from its own file.
  static constexpr StringRef IncludePragma = "__scythe_include";

  explicit PrefixScript(const IncludePrefix &Prefix) {
    // This gives the text a line table, which each user fills with its own.
    Text = "#line 1\n";
    for (const PrefixStep *Step : Prefix.Steps) {
      Text.append(IncludePrefix::MaxOpenHeaders, '\n');
      Offsets.push_back(Text.size());
      Text += Step->isInclude() ? "#pragma " + IncludePragma.str()
                                : Step->MacroDirective;
      Text += '\n';
    }
    // The open files will define them again, and may first test them.
    for (const PrefixStep *Step : Prefix.Steps)
      if (!Step->isInclude())
        Text += "#undef " + Step->Name + '\n';
  }

  std::string Text;
  /// Of each step. Before it is an empty line for each header that may be open.
  std::vector<unsigned> Offsets;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXSCRIPT_H
