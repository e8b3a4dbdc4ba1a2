//===- IntegrationHeader.h - Writing the integration header -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Plain tables in C++17 that declare none of the user's types. The format is
/// described in docs/integration-header.md.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_INTEGRATIONHEADER_H
#define SCYTHE_CLANG_FRONTEND_SYCL_INTEGRATIONHEADER_H

#include "clang/Basic/LLVM.h"
#include "clang/Sema/SYCL/HeaderReader.h"
#include "clang/Sema/SYCL/KernelTable.h"
#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace clang::scythe {

/// The __scythe::__image_set that the header refers to.
inline constexpr StringRef ImageSetName = "__scythe_images";

/// Goes before the header's text, to give it a name that is no path and to
/// spare it the user's warnings.
inline const std::string HeaderMarker =
    ("\n# 1 \"" + FreshHeaderName + "\" 3\n").str();

/// How the members of __scythe::__kernel_entry and __kernel_named are mangled.
inline constexpr StringRef KernelEntrySymbols = "_ZN8__scythe14__kernel_entry",
                           KernelNamedSymbols = "_ZN8__scythe14__kernel_named";

/// Tells a host compiler other than ours what a type's name stands for.
struct KernelAlias {
  std::string TypeName, Binding;
};

std::string writeIntegrationHeader(const KernelTable &Table,
                                   const VariableTable &Variables,
                                   ArrayRef<KernelAlias> Aliases = {});

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_INTEGRATIONHEADER_H
