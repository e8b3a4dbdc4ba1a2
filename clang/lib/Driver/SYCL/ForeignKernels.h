//===- ForeignKernels.h - Kernels as another compiler sees them -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// g++ cannot bind kernels to the integration header, but its debug information
/// says what it calls each kernel and where it keeps each capture.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNKERNELS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNKERNELS_H

#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "llvm/Support/Error.h"

namespace clang::scythe {

/// Matches the kernels in \p Object, which has debug information, to \p Table,
/// and splits the captures there that the compilers lay out differently.
Expected<std::vector<KernelAlias>> bindForeignKernels(StringRef Object,
                                                      KernelTable &Table);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_FOREIGNKERNELS_H
