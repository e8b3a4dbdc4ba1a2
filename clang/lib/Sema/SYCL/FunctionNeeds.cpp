//===- FunctionNeeds.cpp - What a call tree needs -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/FunctionNeeds.h"
#include "scythe/aspect_names.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/KernelAttributes.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Sema/SYCL/SpecializationConstants.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace clang::scythe;

void NeedsAnalysis::addBody(const FunctionScan &Scan, Entry &Caller) {
  FunctionNeeds &Needs = Caller.Needs;
  Needs.Aspects.insert(Scan.Aspects.begin(), Scan.Aspects.end());
  const std::vector<Call> Dynamic = Checker.dynamicCallsOf(Scan);
  for (const Call &Edge : llvm::concat<const Call>(Scan.Calls, Dynamic)) {
    const auto &[Inner, Lowest] = visit(*Edge.Callee);
    if (Lowest)
      Caller.Lowest = std::min(Caller.Lowest, Lowest);
    Needs.DeclaredAspects |= Inner.DeclaredAspects;
    for (auto [Aspect, At] : Inner.Aspects)
      Needs.Aspects.try_emplace(Aspect,
                                isLibraryCode(S.Context, At) ? Edge.At : At);
    Needs.Constants.insert(Inner.Constants.begin(), Inner.Constants.end());
    Needs.CallsOtherFiles |= Inner.CallsOtherFiles;
  }
}

void NeedsAnalysis::addAttribute(FunctionDecl &Function, FunctionNeeds &Needs) {
  std::optional<DeclaredAspects> Listed =
      readDeclaredAspects(S, Function, Report);
  if (!Listed)
    return;
  Needs.DeclaredAspects |= Listed->Aspects;
  for (auto [Aspect, Name] : llvm::enumerate(::scythe::AspectNames)) {
    if (Listed->Aspects >> Aspect & 1) {
      Needs.Aspects.try_emplace(Aspect, Listed->At);
    } else if (auto Use = Needs.Aspects.find(Aspect);
               Use != Needs.Aspects.end()) {
      Report(Listed->At, Diag::AspectNotListed)
          << readableName(Function) << Name;
      Report(Use->second, Diag::AspectUsedHere) << Name;
    }
  }
}

const NeedsAnalysis::Entry &NeedsAnalysis::visit(FunctionDecl &Function) {
  FunctionDecl *Definition = Function.getDefinition();
  auto [Position, IsNew] = Known.try_emplace(Function.getCanonicalDecl());
  Entry &Own = Position->second;
  if (!IsNew)
    return Own;
  const size_t Place = Unfinished.size();
  Own.Lowest = Place;
  Unfinished.push_back(&Own);
  FunctionNeeds &Needs = Own.Needs;
  if (const FunctionScan *Scan =
          Definition ? Checker.scanOf(*Definition) : nullptr) {
    addBody(*Scan, Own);
    if (std::optional<uint64_t> Key = keyReadBy(*Definition))
      Needs.Constants.insert(*Key);
  } else {
    Needs.CallsOtherFiles =
        hasMark(*Function.getMostRecentDecl(), mark::External);
  }
  if (hasMark(Function, mark::NeedsNoAspect))
    Needs.Aspects.clear();
  addAttribute(Definition ? *Definition : Function, Needs);
  // The first function of a cycle has gathered what each of them needs.
  if (Own.Lowest == Place) {
    Own.Lowest.reset();
    for (; Unfinished.size() > Place; Unfinished.pop_back())
      *Unfinished.back() = Own;
  }
  return Own;
}
