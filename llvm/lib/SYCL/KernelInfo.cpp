//===- KernelInfo.cpp - What a code generator knows of a kernel -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/KernelInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral LaunchNames[] = {"single_task", "range",
                                                "nd_range"};
static constexpr StringLiteral ParamLetters = "ifpb";

uint32_t ParamRange::align() const { return MinAlign(Offset | Size, 8); }

void KernelInfo::attachTo(Function &F) const {
  F.addFnAttr(
      "scythe-kernel",
      formatv("{0}:{1}", LaunchNames[unsigned(Kind)], Dimensions).str());
  F.addFnAttr("scythe-object",
              formatv("{0}:{1}", ObjectSize, ObjectAlign).str());
  SmallVector<std::string, 8> Texts;
  for (const ParamRange &Param : Params)
    Texts.push_back(formatv("{0}{1}:{2}", ParamLetters[unsigned(Param.Kind)],
                            Param.Offset, Param.Size));
  F.addFnAttr("scythe-params", join(Texts, ","));
  if (!Origin.empty())
    F.addFnAttr("scythe-origin", Origin);
  if (HasMutableMembers)
    F.addFnAttr("scythe-mutable");
  if (HasAccessors)
    F.addFnAttr("scythe-accessors");
  if (IsHierarchical)
    F.addFnAttr("scythe-hierarchical");
  if (RequiredGroupSize[0])
    F.addFnAttr("scythe-group-size",
                formatv("{0}:{1}:{2}", RequiredGroupSize[0],
                        RequiredGroupSize[1], RequiredGroupSize[2])
                    .str());
  if (RequiredSubGroupSize)
    F.addFnAttr("scythe-sub-group-size", utostr(RequiredSubGroupSize));
  if (RequiredAspects)
    F.addFnAttr("scythe-aspects", utostr(RequiredAspects));
}

/// Reads numbers joined by colons. Empty text leaves them as they are.
static bool readNumbers(StringRef Text, ArrayRef<uint32_t *> Numbers) {
  if (Text.empty())
    return true;
  for (uint32_t *Number : Numbers) {
    auto [First, Rest] = Text.split(':');
    if (First.getAsInteger(10, *Number))
      return false;
    Text = Rest;
  }
  return Text.empty();
}

Expected<KernelInfo> KernelInfo::readFrom(const Function &F) {
  auto Text = [&](StringRef Name) {
    return F.getFnAttribute(Name).getValueAsString();
  };
  KernelInfo Info;
  auto [Launch, Dimensions] = Text("scythe-kernel").split(':');
  const StringLiteral *Kind = find(LaunchNames, Launch);
  auto &[X, Y, Z] = Info.RequiredGroupSize;
  bool Valid =
      Kind != std::end(LaunchNames) &&
      readNumbers(Dimensions, {&Info.Dimensions}) &&
      readNumbers(Text("scythe-object"),
                  {&Info.ObjectSize, &Info.ObjectAlign}) &&
      readNumbers(Text("scythe-group-size"), {&X, &Y, &Z}) &&
      readNumbers(Text("scythe-sub-group-size"), {&Info.RequiredSubGroupSize});
  SmallVector<StringRef, 8> Params;
  Text("scythe-params").split(Params, ',', -1, /*KeepEmpty=*/false);
  for (StringRef Param : Params) {
    size_t Letter = ParamLetters.find(Param.front());
    ParamRange &Added = Info.Params.emplace_back();
    Added.Kind = ParamKind(Letter);
    Valid = Valid && Letter != StringRef::npos &&
            readNumbers(Param.drop_front(), {&Added.Offset, &Added.Size});
  }
  if (!Valid)
    return createStringError("kernel '" + F.getName() +
                             "' has a damaged description");
  Info.RequiredAspects = F.getFnAttributeAsParsedInteger("scythe-aspects");
  Info.Origin = Text("scythe-origin");
  Info.Kind = LaunchKind(Kind - LaunchNames);
  Info.HasMutableMembers = F.hasFnAttribute("scythe-mutable");
  Info.HasAccessors = F.hasFnAttribute("scythe-accessors");
  Info.IsHierarchical = F.hasFnAttribute("scythe-hierarchical");
  return Info;
}

std::string llvm::scythe::nameInMessages(const Function &Kernel) {
  StringRef Origin = cantFail(KernelInfo::readFrom(Kernel)).Origin;
  return Origin.empty() ? ("the kernel '" + Kernel.getName() + "'").str()
                        : ("the kernel " + Origin).str();
}

bool llvm::scythe::isKernel(const Function &F) {
  return !F.isDeclaration() && F.hasFnAttribute("scythe-kernel");
}

SmallVector<Function *, 8> llvm::scythe::kernelsOf(Module &M) {
  SmallVector<Function *, 8> Kernels;
  for (Function &F : M)
    if (isKernel(F))
      Kernels.push_back(&F);
  sort(Kernels,
       [](Function *A, Function *B) { return A->getName() < B->getName(); });
  return Kernels;
}
