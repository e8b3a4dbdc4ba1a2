//===- DeviceGlobals.h - Writable device_global variables -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each device has one instance of such a variable, which the runtime
/// allocates. Device code knows it by a digest, and the host by its address.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DEVICEGLOBALS_H
#define SCYTHE_CLANG_SEMA_SYCL_DEVICEGLOBALS_H

#include "clang/AST/Decl.h"
#include "clang/Sema/SYCL/KernelTable.h"

namespace clang::scythe {

/// By kernels or by the host. Any other is compiled into each image.
bool isWritableDeviceGlobal(const VarDecl &Variable);

/// The same in each compilation, and in each file that can name the variable.
uint64_t deviceGlobalDigestOf(const VarDecl &Variable);

DeviceGlobalRecord describeDeviceGlobal(const VarDecl &Variable);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DEVICEGLOBALS_H
