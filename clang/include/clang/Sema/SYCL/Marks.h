//===- Marks.h - What the headers tell the compiler -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Our headers mark declarations with `[[clang::annotate("scythe.NAME")]]`.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_MARKS_H
#define SCYTHE_CLANG_SEMA_SYCL_MARKS_H

#include "clang/AST/DeclCXX.h"

namespace clang::scythe {

inline constexpr llvm::StringLiteral MarkPrefix = "scythe.";

/// The NAME of each mark.
namespace mark {
inline constexpr llvm::StringLiteral Accessor = "accessor", Binding = "binding",
                                     CannotTake = "cannot_take",
                                     Constant = "constant",
                                     ConstantInKernel = "constant_in_kernel",
                                     DeviceGlobal = "device_global",
                                     Extension = "extension",
                                     External = "external",
                                     Hierarchical = "hierarchical",
                                     ImageAccessor = "image_accessor",
                                     Kernel = "kernel",
                                     LocalAccessor = "local_accessor",
                                     Name = "name",
                                     NeedsNoAspect = "needs_no_aspect",
                                     NotConst = "not_const",
                                     Sampler = "sampler",
                                     WorkGroupStatic = "work_group_static";
} // namespace mark

bool hasMark(const Decl &D, StringRef Mark);
/// The instantiated member function of \p Class that has \p Mark, or null.
CXXMethodDecl *markedMethodOf(const CXXRecordDecl &Class, StringRef Mark);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_MARKS_H
