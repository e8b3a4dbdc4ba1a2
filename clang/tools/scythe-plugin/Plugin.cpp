//===- Plugin.cpp - The SYCL checks in stock Clang ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Load it with -fplugin. A device compilation then gets every diagnostic of
/// Scythe's, and a host compilation is bound to the integration header that it
/// includes. It generates no device code.
//===----------------------------------------------------------------------===//

#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendPluginRegistry.h"
#include "clang/Sema/SYCL/SYCLConsumer.h"

using namespace clang;
using namespace clang::scythe;

namespace {

struct PluginOptions : SemaOptions {
  bool PrintsParams = false;
};

class PluginConsumer : public DeviceConsumer {
public:
  PluginConsumer(DiagnosticsEngine &Engine, const PluginOptions &Options)
      : DeviceConsumer(Engine, Options), PrintsParams(Options.PrintsParams) {}

private:
  void handleDeviceCode(ArrayRef<Kernel>,
                        std::vector<KernelRecord> Records) override {
    if (!PrintsParams)
      return;
    for (const KernelRecord &Record : Records) {
      llvm::outs() << "kernel " << Record.Name << '\n';
      for (const KernelParam &Param : Record.Plan.Params)
        llvm::outs() << "  offset " << Param.Offset << ", size " << Param.Size
                     << ": " << Param.Path << " (" << Param.Type << ")\n";
    }
  }

  bool PrintsParams;
};

class PluginAction : public PluginASTAction {
  ActionType getActionType() override { return AddBeforeMainAction; }

  bool ParseArgs(const CompilerInstance &Clang,
                 const std::vector<std::string> &Arguments) override {
    for (StringRef Argument : Arguments) {
      if (Argument == "params") {
        Options.PrintsParams = true;
      } else if (Argument == "kernel-exceptions") {
        Options.KernelExceptions = true;
      } else if (Argument.starts_with("W") &&
                 isWarningFlag(Argument.substr(1))) {
        Options.WarningFlags.emplace_back(Argument.substr(1));
      } else {
        DiagnosticsEngine &Engine = Clang.getDiagnostics();
        Engine.Report(Engine.getCustomDiagID(
            DiagnosticsEngine::Error,
            "the scythe plugin takes 'params', 'kernel-exceptions' and "
            "warnings such as 'Wno-sycl', but not '%0'"))
            << Argument;
        return false;
      }
    }
    return true;
  }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    if (Clang.getLangOpts().SYCLIsDevice)
      return std::make_unique<PluginConsumer>(Clang.getDiagnostics(), Options);
    return std::make_unique<HostConsumer>(Clang.getDiagnostics(), Options,
                                          /*Claims=*/nullptr);
  }

  PluginOptions Options;
};

} // namespace

static FrontendPluginRegistry::Add<PluginAction>
    Registration("scythe", "check and decompose SYCL kernels");
