//===- LLVMVersions.h - What differs between LLVM 21 and 22 -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The only file that tests LLVM's version. When 21 is dropped, each of these
/// becomes the spelling of 22.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_COMPAT_LLVMVERSIONS_H
#define SCYTHE_COMPAT_LLVMVERSIONS_H

#include "llvm/ADT/ScopeExit.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/ADT/Uniformity.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

namespace llvm::scythe::compat {

#if LLVM_VERSION_MAJOR >= 22

using llvm::StringSwitch;

/// Tells the uniformity analysis which values differ between threads by
/// themselves. \p Base is TargetTransformInfoImplBase.
template <class Base> struct DivergenceSources : Base {
  explicit DivergenceSources(const DataLayout &Layout) : Base(Layout) {}
  virtual bool differs(const Value *V) const = 0;
  InstructionUniformity getInstructionUniformity(const Value *V) const final {
    return differs(V) ? InstructionUniformity::NeverUniform
                      : InstructionUniformity::Default;
  }
};

inline constexpr Intrinsic::ID NVVMFastExp2 = Intrinsic::nvvm_ex2_approx_ftz;
/// Whether the NVPTX back end keeps the scope of a `cmpxchg`.
inline constexpr bool NVPTXScopesCompareAndSwap = true;
/// Whether it gets shuffles of bytes right.
inline constexpr bool NVPTXShufflesBytes = true;
/// Whether the x86 back end takes a blend whose mask is a negative number.
inline constexpr bool X86TunesWordBlends = true;
/// Whether the AMDGPU back end knows that a stack address may need a literal.
inline constexpr bool AMDGPUCountsStackLiterals = true;
/// Whether the uniformity analysis takes a loop inside one with two entries.
inline constexpr bool UniformityTakesIrreducibleLoops = true;
inline constexpr StringLiteral LibclcForAMD = "amdgcn-amd-amdhsa.bc";
/// Whether the SPIR-V back end knows
/// SPV_EXT_relaxed_printf_string_address_space.
inline constexpr bool HasRelaxedPrintf = true;
/// Those by which a back end may change a result, whatever an operation's
/// flags.
inline constexpr StringLiteral FastMathAttributes[] = {
    "no-signed-zeros-fp-math"};

template <class Callable> auto onScopeExit(Callable Action) {
  return scope_exit(std::move(Action));
}

/// Gives the functions that read a work-item's ids and sizes the names that the
/// SPIR-V back end knows.
inline void renameSPIRVQueries(Module &) {}

inline bool isPtrToAddr(const Instruction &I) { return isa<PtrToAddrInst>(I); }

inline std::string dataLayoutOfX86(const Triple &TT) {
  return TT.computeDataLayout();
}

inline void makeAbsolute(const Twine &Base, SmallVectorImpl<char> &Path) {
  sys::path::make_absolute(Base, Path);
}

/// Gives a kernel's \p Parameter CUDA's `__grid_constant__`.
inline void markGridConstant(Argument &Parameter) {
  Parameter.addAttr(
      Attribute::get(Parameter.getContext(), "nvvm.grid_constant", ""));
}

#else

/// Its Cases takes a list.
template <class T> class StringSwitch {
public:
  explicit StringSwitch(StringRef Text) : Plain(Text) {}

  StringSwitch &Case(StringLiteral Name, T Value) {
    Plain.Case(Name, Value);
    return *this;
  }
  StringSwitch &Cases(std::initializer_list<StringLiteral> Names, T Value) {
    for (StringLiteral Name : Names)
      Plain.Case(Name, Value);
    return *this;
  }
  StringSwitch &StartsWith(StringLiteral Start, T Value) {
    Plain.StartsWith(Start, Value);
    return *this;
  }
  T Default(T Value) { return Plain.Default(Value); }

private:
  llvm::StringSwitch<T> Plain;
};

template <class Base> struct DivergenceSources : Base {
  explicit DivergenceSources(const DataLayout &Layout) : Base(Layout) {}
  virtual bool differs(const Value *V) const = 0;
  bool isSourceOfDivergence(const Value *V) const final { return differs(V); }
};

inline constexpr Intrinsic::ID NVVMFastExp2 = Intrinsic::nvvm_ex2_approx_ftz_f;
inline constexpr bool NVPTXScopesCompareAndSwap = false;
inline constexpr bool NVPTXShufflesBytes = false;
inline constexpr bool X86TunesWordBlends = false;
inline constexpr bool AMDGPUCountsStackLiterals = false;
inline constexpr bool UniformityTakesIrreducibleLoops = false;
inline constexpr StringLiteral LibclcForAMD = "amdgcn--amdhsa.bc";
inline constexpr bool HasRelaxedPrintf = false;
inline constexpr StringLiteral FastMathAttributes[] = {
    "no-signed-zeros-fp-math", "unsafe-fp-math", "approx-func-fp-math"};

template <class Callable> auto onScopeExit(Callable Action) {
  return make_scope_exit(std::move(Action));
}

inline void renameSPIRVQueries(Module &M) {
  constexpr std::pair<StringLiteral, StringLiteral> Names[] = {
      {"_Z32__spirv_BuiltInLocalInvocationIdi", "_Z12get_local_idj"},
      {"_Z28__spirv_BuiltInWorkgroupSizei", "_Z14get_local_sizej"},
      {"_Z26__spirv_BuiltInWorkgroupIdi", "_Z12get_group_idj"},
      {"_Z28__spirv_BuiltInNumWorkgroupsi", "_Z14get_num_groupsj"},
      {"_Z25__spirv_BuiltInSubgroupIdv", "_Z16get_sub_group_idv"},
      {"_Z30__spirv_BuiltInSubgroupMaxSizev", "_Z22get_max_sub_group_sizev"},
      {"_Z40__spirv_BuiltInSubgroupLocalInvocationIdv",
       "_Z22get_sub_group_local_idv"}};
  for (auto [Ours, OpenCLs] : Names)
    if (Function *Query = M.getFunction(Ours)) {
      // The program may have a function of its own by that name.
      if (GlobalValue *Namesake = M.getNamedValue(OpenCLs))
        Namesake->setName(OpenCLs + ".own");
      Query->setName(OpenCLs);
    }
}

inline bool isPtrToAddr(const Instruction &) { return false; }

inline std::string dataLayoutOfX86(const Triple &) {
  return "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-"
         "n8:16:32:64-S128";
}

inline void makeAbsolute(const Twine &Base, SmallVectorImpl<char> &Path) {
  sys::fs::make_absolute(Base, Path);
}

inline void markGridConstant(Argument &Parameter) {
  Function *Kernel = Parameter.getParent();
  LLVMContext &Context = Kernel->getContext();
  // The annotation counts parameters from 1.
  Constant *Number =
      ConstantInt::get(Type::getInt32Ty(Context), Parameter.getArgNo() + 1);
  Kernel->getParent()
      ->getOrInsertNamedMetadata("nvvm.annotations")
      ->addOperand(
          MDNode::get(Context, {ConstantAsMetadata::get(Kernel),
                                MDString::get(Context, "grid_constant"),
                                ConstantAsMetadata::get(Number)}));
}

#endif

} // namespace llvm::scythe::compat

#endif // SCYTHE_COMPAT_LLVMVERSIONS_H
