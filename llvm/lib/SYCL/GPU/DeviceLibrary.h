//===- DeviceLibrary.h - A library of device functions ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_GPU_DEVICELIBRARY_H
#define SCYTHE_LLVM_LIB_SYCL_GPU_DEVICELIBRARY_H

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

namespace llvm::scythe {

/// A bitcode file that is opened when a function is first asked for. Failures
/// are reported through the module's context.
class DeviceLibrary {
public:
  /// How the library names its math functions.
  enum Dialect { Libdevice, OCML, Libclc };

  /// \p Path is empty if the library is absent, and then \p Advice says what to
  /// install.
  DeviceLibrary(Module &Program, Dialect Names, std::string Path,
                std::string Advice)
      : Program(Program), Names(Names), Path(std::move(Path)),
        Advice(std::move(Advice)) {}

  Dialect dialect() const { return Names; }
  /// Declares \p Symbol in the program. \p Purpose names it for the user.
  Function *declare(StringRef Symbol, StringRef Purpose);
  /// Copies in the definitions that the program needs.
  void link();

  /// What the library asks about the chip and the arithmetic. Others are zero.
  StringMap<unsigned> Settings;

private:
  bool open(StringRef Purpose);
  void applySettings();

  Module &Program;
  Dialect Names;
  std::string Path, Advice;
  std::unique_ptr<Module> Contents;
};

using MathCall =
    function_ref<Value *(StringRef Name, ArrayRef<Value *> Arguments)>;

/// Computes C's function \p Name of floats or doubles. \p Call calls one of
/// libclc's, for the type of its arguments.
Value *repairLibclc(IRBuilder<> &B, StringRef Name, ArrayRef<Value *> Arguments,
                    MathCall Call);

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_GPU_DEVICELIBRARY_H
