//===- CaptureLayout.h - Matching captures between compilations -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A lambda's members follow the order in which its body first names them,
/// which #ifdef can change. So each compilation lists its captures by name, and
/// is matched against the list of the first.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_CAPTURELAYOUT_H
#define SCYTHE_CLANG_SEMA_SYCL_CAPTURELAYOUT_H

#include "clang/Sema/SYCL/Kernel.h"
#include "clang/Sema/SYCL/TypeContents.h"
#include "clang/Sema/SYCL/TypeLayouts.h"

namespace clang::scythe {

/// \p Layouts, if there is one, gets the type of each capture.
std::vector<Capture> listCaptures(const Kernel &K, TypeContents &Types,
                                  TypeLayoutTable *Layouts = nullptr);

/// For messages, such as "the host" and "the device".
struct CompilationNames {
  StringRef Own, Reference;
};

/// Returns where \p Own keeps each capture of \p Reference, or nothing once it
/// has diagnosed a difference other than order.
std::optional<std::vector<uint32_t>> matchCaptures(const Kernel &K,
                                                   ArrayRef<Capture> Own,
                                                   ArrayRef<Capture> Reference,
                                                   CompilationNames Names,
                                                   const Diagnoser &Report);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_CAPTURELAYOUT_H
