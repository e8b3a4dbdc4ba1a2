//===- PrecompiledHeader.h - One file of the header cache -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The header with all that is needed to tell whether it still holds, as one
/// checksummed file.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_PRECOMPILEDHEADER_H
#define SCYTHE_CLANG_FRONTEND_SYCL_PRECOMPILEDHEADER_H

#include "clang/Frontend/SYCL/FrontendRunner.h"
#include <ctime>
#include <set>

namespace clang::scythe {

class PrecompiledHeader {
public:
  struct Parts {
    SmallVector<char, 0> SyntaxTree;
    /// With a NUL after each.
    std::string Identifiers;
    /// The names that it includes, and the paths that it depends on.
    std::set<std::string> Includes, Watched;
    /// When the first file was read.
    timespec Start = {};
  };

  /// Returns null if a watched file has changed since it was read.
  static std::unique_ptr<PrecompiledHeader> assemble(Parts Built);
  /// Precompiles <sycl/sycl.hpp>. Returns null if it has an error, or changed
  /// while it was read.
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
