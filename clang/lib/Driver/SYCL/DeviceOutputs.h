//===- DeviceOutputs.h - Device code as files of its own --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_DEVICEOUTPUTS_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_DEVICEOUTPUTS_H

#include "ImageSet.h"

namespace clang::scythe {

/// For -fsycl-device-only: writes the stage that \p Host would have written.
llvm::Error writeDeviceOutputs(const Build &B, const CompilerInvocation &Host,
                               ArrayRef<DeviceResult> Devices,
                               const KernelTable &Table);

/// For -save-temps: writes the header, and each target's IR and assembly.
llvm::Error saveDeviceStages(const Build &B, const CompilerInvocation &Host,
                             ArrayRef<DeviceResult> Devices,
                             StringRef IntegrationHeader);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_DEVICEOUTPUTS_H
