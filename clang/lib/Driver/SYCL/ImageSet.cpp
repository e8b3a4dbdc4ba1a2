//===- ImageSet.cpp - One file's device images, for its object ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ImageSet.h"
#include "LLVMVersions.h"
#include "RemarkPrinter.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/SYCL/DeviceCompilation.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace clang::scythe;
using namespace llvm;
using namespace llvm::scythe;

namespace {
struct MessagePrinter : DiagnosticHandler {
  explicit MessagePrinter(const Build &B)
      : B(B), Remarks(RemarkPrinter::create(B)) {}

  bool isPassedOptRemarkEnabled(StringRef FrontendJob) const override {
    return Remarks && FrontendJob == RemarkPass &&
           Remarks->wants(KernelRemark::Passed);
  }
  bool isMissedOptRemarkEnabled(StringRef FrontendJob) const override {
    return Remarks && FrontendJob == RemarkPass &&
           Remarks->wants(KernelRemark::Missed);
  }
  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (const auto *Remark = dyn_cast<KernelRemark>(&Info)) {
      Remarks->print(*Remark);
      return true;
    }
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    // A loop hint that one target could not follow is nothing to act on.
    if (Info.getSeverity() <= DS_Warning &&
        Info.getKind() != DK_OptimizationFailure)
      B.warn(Message);
    return true;
  }

  const Build &B;
  std::unique_ptr<RemarkPrinter> Remarks;
};
} // namespace

std::unique_ptr<LLVMContext> clang::scythe::makeDeviceContext(const Build &B) {
  auto Context = std::make_unique<LLVMContext>();
  Context->setDiagnosticHandler(std::make_unique<MessagePrinter>(B));
  return Context;
}

std::unique_ptr<llvm::Module>
clang::scythe::makeHostModule(const Build &B, LLVMContext &Context) {
  auto M = std::make_unique<llvm::Module>("sycl-images", Context);
  M->setTargetTriple(B.Jobs.getDefaultToolChain().getTriple());
  M->setDataLayout(llvm::scythe::compat::dataLayoutOfX86(M->getTargetTriple()));
  return M;
}

std::string clang::scythe::toBitcode(const llvm::Module &M) {
  std::string Bytes;
  raw_string_ostream OS(Bytes);
  WriteBitcodeToFile(M, OS);
  return Bytes;
}

void clang::scythe::keepOnlyKernels(llvm::Module &Code) {
  for (GlobalObject &Object : Code.global_objects()) {
    auto *F = dyn_cast<Function>(&Object);
    if (!Object.isDeclaration() && !Object.hasLocalLinkage() &&
        !Object.hasAppendingLinkage() && !(F && isKernel(*F)))
      Object.setLinkage(GlobalValue::InternalLinkage);
  }
  removeUnusedCode(Code);
}

SmallVector<const Function *>
clang::scythe::importsOf(const llvm::Module &Code) {
  SmallVector<const Function *> Imports;
  for (const Function &F : Code)
    if (F.isDeclaration() && F.hasFnAttribute(ImportAttribute))
      Imports.push_back(&F);
  return Imports;
}

Expected<DeviceCode> ImageSet::compile(DeviceStage Stage,
                                       const llvm::Module &Code,
                                       const DeviceTarget &Target) {
  Expected<DeviceJob> Complete = B.complete(Job, Target);
  if (!Complete)
    return Complete.takeError();
  Complete->Stage = Stage;
  Expected<DeviceCode> Compiled = compileForDevice(Code, *Complete);
  if (Compiled)
    Arguments.push_back(
        {nameOf(Target), Compiled->ArgumentLimit, Compiled->Kernels});
  return Compiled;
}

Expected<std::string> ImageSet::compileTo(DeviceStage Stage,
                                          const llvm::Module &Code,
                                          const DeviceTarget &Target) {
  Expected<DeviceCode> Compiled = compile(Stage, Code, Target);
  if (!Compiled)
    return Compiled.takeError();
  return std::move(Compiled->Bytes);
}

Error ImageSet::add(const llvm::Module &Code, ArrayRef<DeviceTarget> Targets) {
  for (const DeviceTarget &Target : Targets) {
    Expected<DeviceCode> Compiled = compile(DeviceStage::Image, Code, Target);
    if (!Compiled)
      return Compiled.takeError();
    Images += writeImage(Target, *Compiled);
    if (Compiled->HostModule)
      CPUCode = std::move(Compiled->HostModule);
  }
  return Error::success();
}

std::unique_ptr<llvm::Module> ImageSet::takeModule(StringRef Symbol,
                                                   LLVMContext &Context) {
  std::unique_ptr<llvm::Module> M =
      CPUCode ? std::move(CPUCode) : makeHostModule(B, Context);
  Constant *Entries =
      ConstantPointerNull::get(llvm::PointerType::get(Context, 0));
  if (GlobalVariable *Table = M->getGlobalVariable(CpuEntryTableName)) {
    Table->setLinkage(GlobalValue::InternalLinkage);
    Entries = Table;
  }

  Constant *Text = ConstantDataArray::getString(Context, Images, false);
  auto *Bytes = new GlobalVariable(*M, Text->getType(), /*isConstant=*/true,
                                   GlobalValue::InternalLinkage, Text,
                                   "__scythe_image_bytes");
  Bytes->setSection(image::SectionName);
  Bytes->setAlignment(Align(image::Alignment));
  // Red zones would break up the section that sycl-ls reads.
  GlobalValue::SanitizerMetadata Unchecked;
  Unchecked.NoAddress = true;
  Bytes->setSanitizerMetadata(Unchecked);

  Constant *Fields = ConstantStruct::getAnon(
      {Bytes, ConstantInt::get(llvm::Type::getInt64Ty(Context), Images.size()),
       Entries});
  auto *Set = new GlobalVariable(*M, Fields->getType(), /*isConstant=*/true,
                                 GlobalValue::WeakAnyLinkage, Fields, Symbol);
  Set->setVisibility(GlobalValue::HiddenVisibility);
  return M;
}
