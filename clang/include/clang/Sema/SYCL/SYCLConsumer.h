//===- SYCLConsumer.h - The SYCL checks of one compilation ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What a frontend, or a plugin for stock Clang, puts before its code
/// generator.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_SYCLCONSUMER_H
#define SCYTHE_CLANG_SEMA_SYCL_SYCLCONSUMER_H

#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "clang/Sema/SYCL/DeviceSymbols.h"
#include "clang/Sema/SYCL/TypeContents.h"
#include "clang/Sema/SemaConsumer.h"

namespace clang::scythe {

struct SemaOptions {
  /// The text after -W of each flag that passes isWarningFlag.
  std::vector<std::string> WarningFlags;
  bool KernelExceptions = false;
  /// Another compiler does the host compilation.
  bool HasForeignHost = false;
  unsigned DefaultSubGroupSize = 0;
};

/// Watches a compilation, and hands its kernels to a subclass if it had no
/// error.
class SYCLConsumer : public SemaConsumer {
public:
  SYCLConsumer(DiagnosticsEngine &Engine, const SemaOptions &Options)
      : Report(Engine, Options.WarningFlags) {}

  void InitializeSema(Sema &Actions) override;
  bool HandleTopLevelDecl(DeclGroupRef Group) override;
  void HandleTranslationUnit(ASTContext &Context) final;

protected:
  /// The kernels are in source order, and their captures are legal.
  virtual void handleKernels(ArrayRef<Kernel> Kernels) = 0;

  Sema *S = nullptr;
  Diagnoser Report;
  TypeContents Types;
  VariableTable Variables;

private:
  KernelFinder Finder;
};

/// Checks device code and decomposes each kernel.
class DeviceConsumer : public SYCLConsumer {
public:
  DeviceConsumer(DiagnosticsEngine &Engine, const SemaOptions &Options)
      : SYCLConsumer(Engine, Options),
        Checker(Report, Options.KernelExceptions),
        HasForeignHost(Options.HasForeignHost),
        DefaultSubGroupSize(Options.DefaultSubGroupSize) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override;
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override;

protected:
  /// Called if all was legal. \p Records describe \p Kernels, in order.
  virtual void handleDeviceCode(ArrayRef<Kernel> Kernels,
                                std::vector<KernelRecord> Records) = 0;

  DeviceCodeChecker Checker;
  DeviceSymbols Symbols;

private:
  void handleKernels(ArrayRef<Kernel> Kernels) final;
  KernelRecord describe(const Kernel &K);

  bool HasForeignHost;
  unsigned DefaultSubGroupSize;
};

/// A kernel name that other files could use too.
struct NameClaim {
  std::string Name;
  uint64_t NameDigest, KernelDigest;
};

/// Binds each kernel to its entry in the integration header.
class HostConsumer : public SYCLConsumer {
public:
  /// \p Claims gets the names that the kernels take; it may be null.
  /// \p Given is the table, if the device compilations ran in this process.
  /// With \p IsHeaderApart, the header is compiled by itself.
  HostConsumer(DiagnosticsEngine &Engine, const SemaOptions &Options,
               std::vector<NameClaim> *Claims,
               const KernelTable *Given = nullptr, bool IsHeaderApart = false)
      : SYCLConsumer(Engine, Options), Claims(Claims), Given(Given),
        IsHeaderApart(IsHeaderApart) {}

  bool HandleTopLevelDecl(DeclGroupRef Group) override;
  void HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) override;

private:
  void handleKernels(ArrayRef<Kernel> Kernels) override;
  void keepDeviceGlobals(Decl &Declared);

  std::vector<NameClaim> *Claims;
  const KernelTable *Given;
  bool IsHeaderApart;
};

/// What the runtime looks up: the key, and \p Offsets if the host does not keep
/// each capture where \p Record has it.
std::string bindingOf(const KernelRecord &Record, ArrayRef<uint32_t> Offsets,
                      uint64_t HostObjectSize);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_SYCLCONSUMER_H
