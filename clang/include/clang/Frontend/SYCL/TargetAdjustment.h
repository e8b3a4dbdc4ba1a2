//===- TargetAdjustment.h - Laying types out as the host does ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_FRONTEND_SYCL_TARGETADJUSTMENT_H
#define SCYTHE_CLANG_FRONTEND_SYCL_TARGETADJUSTMENT_H

#include "clang/Basic/TargetInfo.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"

namespace clang::scythe {

/// The base of every action that may run for a device. A struct must have the
/// same layout there as on the host, also if it holds a long double.
class HostLayoutAction : public ASTFrontendAction {
protected:
  bool BeginInvocation(CompilerInstance &Clang) override {
    adoptHostLayout(Clang);
    return true;
  }

public:
  static void adoptHostLayout(CompilerInstance &Clang) {
    const TargetInfo *Host = Clang.getAuxTarget();
    if (!Host || !Clang.getLangOpts().SYCLIsDevice)
      return;
    TransferrableTargetInfo &Device = Clang.getTarget();
    const TransferrableTargetInfo Own = std::exchange(Device, *Host);
    // These change no type's layout.
    Device.LargeArrayMinWidth = Own.LargeArrayMinWidth;
    Device.LargeArrayAlign = Own.LargeArrayAlign;
    Device.Float128Format = Own.Float128Format;
  }
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_TARGETADJUSTMENT_H
