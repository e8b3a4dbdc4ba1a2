//===- DeviceLibraryFile.h - A device's C library ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// It is compiled apart, and only for a file that needs it. So the program's
/// macros and declarations cannot reach it, and it costs other files nothing.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_DEVICELIBRARYFILE_H
#define SCYTHE_CLANG_FRONTEND_SYCL_DEVICELIBRARYFILE_H

#include "clang/Frontend/SYCL/FrontendRunner.h"
#include "llvm/IR/Module.h"

namespace clang::scythe {

/// Defines the functions of scythe/device_library.hpp that \p Code calls.
/// \p Device is the compilation that made it, and \p IncludeDir holds our
/// headers.
llvm::Error linkDeviceLibraryFile(llvm::Module &Code, const FrontendJob &Device,
                                  StringRef IncludeDir);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_DEVICELIBRARYFILE_H
