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
    TargetInfo &Device = Clang.getTarget();
    Device.LongDoubleWidth = Host->LongDoubleWidth;
    Device.LongDoubleAlign = Host->LongDoubleAlign;
    Device.LongDoubleFormat = Host->LongDoubleFormat;
    Device.SuitableAlign = Host->SuitableAlign;
    for (auto Type : {Access::IntMax, Access::Int64, Access::WInt})
      Device.*Type = Host->*Type;
    // The IR of this pass is retargeted to the host, and its structs must keep
    // their offsets there.
    std::string &Layout = Device.*Access::Layout;
    if (!StringRef(Layout).contains("-i128:") && Device.getTriple().isSPIRV())
      Layout += "-i128:128";
  }

private:
  struct Access : TargetInfo {
    static constexpr auto Layout = &Access::DataLayoutString;
    static constexpr auto IntMax = &Access::IntMaxType;
    static constexpr auto Int64 = &Access::Int64Type;
    static constexpr auto WInt = &Access::WIntType;
  };
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_FRONTEND_SYCL_TARGETADJUSTMENT_H
