//===- SourceCompiler.h - All the passes over one source file ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_SOURCECOMPILER_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_SOURCECOMPILER_H

#include "Embedding.h"
#include "ImageSet.h"
#include "PassArguments.h"
#include "clang/Driver/Job.h"
#include "clang/Frontend/Utils.h"

namespace clang::scythe {

class SourceCompiler {
public:
  explicit SourceCompiler(Build &B) : B(B) {}

  /// Does in this process, and for every target, what Clang planned \p Job to
  /// do for the host. Under -save-temps one file takes several jobs.
  llvm::Error run(const driver::Command &Job);
  /// Shows the passes that run() would make.
  void print(const driver::Command &Job) const;

private:
  llvm::Error runPasses(Pass &Host);
  llvm::Error preprocess(Pass &Host);
  llvm::Error compile(Pass &Host);
  llvm::Error runDevicePasses(const Pass &Host, bool WantsCode);
  std::string setAsideForDeviceLink();
  llvm::Error buildImages();
  llvm::Error compileForHost(Pass &Host);
  llvm::Error compileWithModules(Pass &Host);
  llvm::Error runAsClangWould(const Pass &ToRun, StringRef Header);

  Build &B;
  PassRunner Runner;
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
