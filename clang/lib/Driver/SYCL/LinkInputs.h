//===- LinkInputs.h - Stored device code among the inputs -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_LINKINPUTS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_LINKINPUTS_H

#include "StoredCode.h"

namespace clang::scythe {

struct LinkInput {
  std::string File; ///< Such as "libgrid.a(solve.o)".
  /// The linker takes a member of an archive only if something needs it.
  bool IsOptional;
  std::vector<StoredCode> Records;
};

/// Looks into each object and static library that the linker's command line
/// names, in order. Inputs that have no stored code are left out.
Expected<std::vector<LinkInput>> findStoredCode(ArrayRef<const char *> Linker);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_LINKINPUTS_H
