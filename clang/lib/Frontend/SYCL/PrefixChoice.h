//===- PrefixChoice.h - Which prefix to use or to build ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A compilation takes the longest of its prefixes that the cache has. A longer
/// one is built once it would have saved earlier compilations as much as
/// building it costs. So what files share is built on its second use, and a
/// prefix that adds little to another only after many.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXCHOICE_H
#define SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXCHOICE_H

#include "clang/Frontend/SYCL/CacheFolder.h"
#include "clang/Frontend/SYCL/IncludePrefix.h"

namespace clang::scythe {

/// Whether the options leave a compilation unable to tell a prefix from its
/// text.
bool canStartFromPrefix(const CompilerInvocation &Invocation);

/// Makes \p ToSpeedUp start from one of its \p Prefixes, and returns the header
/// that it then needs. \p Covered is the weight that it is spared anyway.
CacheFolder::Header choosePrefix(const CacheFolder &Folder,
                                 FrontendRunner &Runner, FrontendJob &ToSpeedUp,
                                 StringRef IntegrationHeader,
                                 ArrayRef<IncludePrefix> Prefixes,
                                 uint64_t Covered);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_FRONTEND_SYCL_PREFIXCHOICE_H
