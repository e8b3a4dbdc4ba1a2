//===- PrecompiledHeader.h - One precompiled <sycl/sycl.hpp> ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The header with all that is needed to tell whether it still holds, as one
/// checksummed file.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_PRECOMPILEDHEADER_H
#define SCYTHE_CLANG_FRONTEND_SYCL_PRECOMPILEDHEADER_H

#include "clang/Frontend/SYCL/PassRunner.h"

namespace clang::scythe {

class PrecompiledHeader {
public:
  /// Returns null if the header has an error, or changed while it was read.
  static std::unique_ptr<PrecompiledHeader>
  build(const CompilerInvocation &Settings);
  /// Returns null unless the file is whole and nothing it was made from has
  /// changed.
  static std::unique_ptr<PrecompiledHeader>
  load(std::unique_ptr<llvm::MemoryBuffer> Bytes);

  /// What load() reads.
  StringRef contents() const { return File->getBuffer(); }
  /// What Clang reads.
  StringRef syntaxTree() const { return Sections[SyntaxTree]; }

  /// Whether a macro of this name could have changed the header.
  bool spells(StringRef Identifier) const;
  /// Whether \p Directory has a file that the header would have included.
  bool isShadowedBy(StringRef Directory) const;

private:
  enum Section { SyntaxTree, Identifiers, Includes, Watched, SectionCount };
  struct Trailer;

  bool open(std::unique_ptr<llvm::MemoryBuffer> Bytes);

  std::unique_ptr<llvm::MemoryBuffer> File;
  /// All but the first are lists, with a NUL after each entry.
  std::array<StringRef, SectionCount> Sections;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_PRECOMPILEDHEADER_H
