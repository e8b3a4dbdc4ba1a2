//===- HeaderReader.h - Reading the integration header ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The host pass learns of the device pass through the header alone, so a
/// stored header serves as well as a fresh one.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_HEADERREADER_H
#define SCYTHE_CLANG_SEMA_SYCL_HEADERREADER_H

#include "clang/Sema/SYCL/Diagnostics.h"
#include "clang/Sema/SYCL/KernelTable.h"
#include "llvm/ADT/StringMap.h"
#include <optional>

namespace clang {
class ASTContext;
} // namespace clang

namespace clang::scythe {

/// The format of the headers that this compiler writes.
inline constexpr uint32_t IntegrationHeaderVersion = __scythe::__table_version;

/// The key, size and captures of each kernel in the integration header that the
/// pass has included. Returns nothing if there is none, or once it has
/// diagnosed a bad one.
std::optional<llvm::StringMap<KernelRecord>>
readIntegrationHeader(ASTContext &Context, const Diagnoser &Report);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_HEADERREADER_H
