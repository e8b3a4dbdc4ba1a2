//===- HeaderReader.h - Reading the integration header ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A header that was stored by -fsycl-int-header= is all that a later host
/// compilation knows of the kernels.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_HEADERREADER_H
#define SCYTHE_CLANG_SEMA_SYCL_HEADERREADER_H

#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/KernelTable.h"
#include <optional>

namespace clang {
class ASTContext;
} // namespace clang

namespace clang::scythe {

/// The format of the headers that this compiler writes.
inline constexpr uint32_t IntegrationHeaderVersion = __scythe::__table_version;

/// The presumed file of a header that the driver gives to the host compilation.
inline constexpr llvm::StringLiteral FreshHeaderName = "<integration header>";

/// Whether the user has included an integration header from a file.
bool includesStoredHeader(ASTContext &Context);

/// The key, size and captures of each kernel in that header. Returns nothing
/// once it has diagnosed a bad one.
std::optional<KernelTable> readIntegrationHeader(ASTContext &Context,
                                                 const Diagnoser &Report);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_HEADERREADER_H
