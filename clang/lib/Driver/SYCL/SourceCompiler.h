//===- SourceCompiler.h - The compilations of one file ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_SOURCECOMPILER_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_SOURCECOMPILER_H

#include "Embedding.h"
#include "FrontendArguments.h"
#include "ImageSet.h"
#include "clang/Driver/Job.h"
#include "clang/Frontend/Utils.h"

namespace clang::scythe {

class SourceCompiler {
public:
  explicit SourceCompiler(Build &B) : B(B) {}

  /// Does in this process, and for every target, what Clang planned \p Job to
  /// do for the host. Under -save-temps one file takes several jobs.
  llvm::Error run(const driver::Command &Job);
  /// Shows the compilations that run() would make.
  void print(const driver::Command &Job) const;

private:
  llvm::Error runCompilations(FrontendJob &Host);
  llvm::Error preprocess(FrontendJob &Host);
  llvm::Error compile(FrontendJob &Host);
  llvm::Error compileForDevices(const FrontendJob &Host, bool WantsCode);
  std::string setAsideForDeviceLink();
  llvm::Error buildImages();
  llvm::Error compileForHost(FrontendJob &Host);
  llvm::Error compileWithModules(FrontendJob &Host);
  llvm::Error runAsClangWould(const FrontendJob &ToRun, StringRef Header);

  Build &B;
  FrontendRunner Runner;
  ArrayRef<const char *> Planned;
  std::string SourceName;
  llvm::scythe::DeviceJob Settings;
  std::shared_ptr<DependencyCollector> DeviceIncludes;

  std::unique_ptr<llvm::LLVMContext> Context;
  std::vector<DeviceResult> Devices; ///< Empty if the file has no SYCL.
  KernelTable Table;
  VariableTable Variables;
  std::string IntegrationHeader;
  Embedding ToEmbed;
  /// The file is a C++20 module unit, or may import one.
  bool UsesModules = false;
  std::map<std::string, std::shared_ptr<PCHBuffer>> DeviceModules;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_SOURCECOMPILER_H
