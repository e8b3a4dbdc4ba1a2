//===- DeviceGlobals.h - The instances of device globals --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A device gets its instance when it first needs it, with the value of the
/// host's variable. Files that list one address share the instances, and so do
/// those that each define the same inline variable.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_DEVICEGLOBALS_H
#define SCYTHE_SYCL_RUNTIME_CORE_DEVICEGLOBALS_H

#include "Registry.h"

namespace scythe::runtime {

/// What corresponds on \p Device to an address inside the host's variable.
char *addressOfDeviceGlobal(const void *OnHost, DeviceImpl &Device);

/// What the kernel takes as image::Source::DeviceGlobals.
const void *deviceGlobalsOf(const LoadedKernel &Code);

/// For a library that is being closed. Returns whether \p File still owns
/// memory that pending commands may use.
bool forgetDeviceGlobals(SourceFile &File);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_DEVICEGLOBALS_H
