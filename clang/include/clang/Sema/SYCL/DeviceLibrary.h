//===- DeviceLibrary.h - Functions that need no definition ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DEVICELIBRARY_H
#define SCYTHE_CLANG_SEMA_SYCL_DEVICELIBRARY_H

#include "clang/AST/Decl.h"

namespace clang::scythe {

/// Whether every code generator supplies the C function \p Name.
bool isDeviceLibraryFunction(StringRef Name);
/// The same for a declaration, which may also be one of the C++ library's ways
/// to fail, or a function of the GPU vendor that the file is compiled for.
bool isDeviceLibraryFunction(const FunctionDecl &Function);

/// Whether Clang's builtin for the C function \p Name never calls it.
bool isExpandedInline(StringRef Name);

/// Whether scythe/device_library.hpp defines it. These are among the above.
bool isInDeviceLibraryFile(StringRef Symbol);
bool isInDeviceLibraryFile(const FunctionDecl &Function);

/// What libstdc++ calls when a check of _GLIBCXX_DEBUG fails.
bool isDebugModeFailure(const NamedDecl &Member);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DEVICELIBRARY_H
