//===- VectorLibrary.h - Which libmvec the host has -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_VECTORLIBRARY_H
#define SCYTHE_LLVM_SYCL_VECTORLIBRARY_H

#include "llvm/ADT/StringRef.h"

namespace llvm::scythe {

/// Before this minor version of glibc 2, libmvec has only sin, cos, exp, log
/// and pow.
inline constexpr unsigned FirstGlibcWithAllVectorMath = 35;
/// A module flag, which says that the program is built for such a glibc.
inline constexpr StringLiteral BasicLibmvecFlag = "scythe.basic-libmvec";

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_VECTORLIBRARY_H
