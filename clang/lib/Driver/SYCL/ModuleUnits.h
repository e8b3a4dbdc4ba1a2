//===- ModuleUnits.h - Objects for C++20 modules ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_MODULEUNITS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_MODULEUNITS_H

#include "Embedding.h"
#include "clang/Frontend/SYCL/ModuleFile.h"

namespace clang::scythe {

/// Nothing may come before `module;`, and an importer must not see another
/// file's table. So the header is then compiled apart, to this bitcode.
Expected<std::string> compileIntegrationHeader(const FrontendJob &Host,
                                               StringRef Header);

/// Whether preprocessed text is a module unit's. If so, removes its `module;`,
/// which must stand before the #if that chooses between the compilations'
/// texts.
bool takeModuleIntroducer(std::string &Text);

/// Adds the parts from which loadEmbedding() gets \p ToEmbed back. They point
/// into it.
llvm::Error storeEmbedding(Embedding &ToEmbed, ModuleParts &Parts);
/// For a job that compiles the module file at \p Path to an object.
Expected<Embedding> loadEmbedding(StringRef Path);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_MODULEUNITS_H
