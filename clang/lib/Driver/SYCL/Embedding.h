//===- Embedding.h - Putting device code in a host object -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_EMBEDDING_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_EMBEDDING_H

#include "Build.h"

namespace clang::scythe {

/// What a file's object holds beside the host's code.
struct Embedding {
  /// A host module with the file's images and stored code, or nothing.
  std::string Bitcode;
  /// The integration header as a host module, if the host compilation lacks it.
  std::string Table;
  /// The name of the image set if another object is to define it.
  std::string ExternalImageSet;
  std::vector<NameClaim> Claims;
  /// \c Bitcode has CPU kernels that deserve an optimising back end.
  bool HasOptimizedKernels = false;
};

/// Two files that give one name to different kernels then define one symbol in
/// different groups, which every linker refuses by the symbol's name. That
/// name is a sentence, since it is all that another linker will print.
void claimName(llvm::Module &M, const NameClaim &Claim);

/// Makes the host's pipeline take in \p ToEmbed once it has optimised, and
/// before it instruments. \p ToEmbed is read only then.
void embedAfterOptimizing(CodeGenOptions &Host, const Embedding &ToEmbed);

/// Compiles a module that ImageSet has made to an object of its own.
llvm::Error compileToObject(const Build &B, const llvm::Module &M,
                            const llvm::scythe::DeviceJob &Job, StringRef Path);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_EMBEDDING_H
