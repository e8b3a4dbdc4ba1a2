//===- ModuleFile.h - What we add to a .pcm file ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang reads a module file only for the target that wrote it. So the host's
/// ends with a block that holds those of the device compilations.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_MODULEFILE_H
#define SCYTHE_CLANG_FRONTEND_SYCL_MODULEFILE_H

#include "clang/Frontend/CompilerInstance.h"
#include <map>

namespace clang::scythe {

/// Each has a name and bytes.
using ModuleParts = std::map<std::string, StringRef>;

/// The name of the part that a device compilation writes and reads.
std::string modulePartOf(const CompilerInvocation &Device);

llvm::Error appendModuleParts(StringRef Path, const ModuleParts &Parts);
/// There are none in a file that was built without -fsycl.
Expected<ModuleParts> readModuleParts(llvm::MemoryBufferRef File);

/// The module file that \p Host writes, or an empty path.
StringRef moduleOutputOf(const CompilerInvocation &Host);
/// Whether the command line tells where C++20 modules are.
bool mayImportModules(const CompilerInvocation &Invocation);

/// Makes a device compilation import its own part of each module file.
void importDeviceParts(CompilerInstance &Clang);
/// Writes the module unit, with the bodies of all its functions.
std::unique_ptr<ASTConsumer>
makeModuleWriter(CompilerInstance &Clang, std::shared_ptr<PCHBuffer> Output);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_MODULEFILE_H
