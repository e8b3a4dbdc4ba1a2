//===- ImageSet.h - One file's device images, for its object ----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_IMAGESET_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_IMAGESET_H

#include "Build.h"
#include "ParamRemark.h"

namespace clang::scythe {

/// A device compilation that has run.
struct DeviceResult {
  DeviceCompilationPlan Plan;
  std::unique_ptr<llvm::Module> Code; ///< Null if the file has no device code.
};

/// Runs code generators, and collects what they make.
class ImageSet {
public:
  ImageSet(const Build &B, llvm::scythe::DeviceJob Job)
      : B(B), Job(std::move(Job)) {}

  /// Compiles the kernels of \p Code, which imports nothing.
  llvm::Error add(const llvm::Module &Code, ArrayRef<DeviceTarget> Targets);
  /// Stops at \p Stage, and returns what there is by then.
  Expected<std::string> compileTo(llvm::scythe::DeviceStage Stage,
                                  const llvm::Module &Code,
                                  const DeviceTarget &Target);

  /// Defines \p Symbol as the __scythe::__image_set of all that was added.
  std::unique_ptr<llvm::Module> takeModule(StringRef Symbol,
                                           llvm::LLVMContext &Context);
  ArrayRef<TargetArguments> arguments() const { return Arguments; }

private:
  Expected<llvm::scythe::DeviceCode> compile(llvm::scythe::DeviceStage Stage,
                                             const llvm::Module &Code,
                                             const DeviceTarget &Target);

  const Build &B;
  llvm::scythe::DeviceJob Job;
  std::string Images;
  std::unique_ptr<llvm::Module> CPUCode;
  std::vector<TargetArguments> Arguments;
};

/// A context whose warnings go to the user.
std::unique_ptr<llvm::LLVMContext> makeDeviceContext(const Build &B);
std::unique_ptr<llvm::Module> makeHostModule(const Build &B,
                                             llvm::LLVMContext &Context);
std::string toBitcode(const llvm::Module &M);

/// Makes every function but the kernels internal, and drops the unused.
void keepOnlyKernels(llvm::Module &Code);
/// The SYCL_EXTERNAL functions that \p Code calls and does not define.
SmallVector<const llvm::Function *> importsOf(const llvm::Module &Code);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_IMAGESET_H
