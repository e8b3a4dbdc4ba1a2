//===- DeviceLink.h - Finishing kernels that call other files ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Most objects have their images already. One whose kernels import a
/// SYCL_EXTERNAL function gets them here, from its stored IR and that of the
/// objects which define the functions.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_DEVICELINK_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_DEVICELINK_H

#include "Build.h"
#include "clang/Driver/Job.h"

namespace clang::scythe {

/// Adds the runtime, and the images that inputs still lack, to \p Link.
llvm::Error addSYCLToLink(const Build &B, driver::Command &Link,
                          bool LinksDeviceCode);

/// For -fsycl-link: writes only those images, as one object.
llvm::Error linkDeviceCodeOnly(const Build &B, const driver::Command &Link);

/// Takes the device link's temporary file out of the linker's dependency file,
/// or a build tool would link again each time.
llvm::Error tidyLinkDependencies(const driver::Command &Link);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_DEVICELINK_H
