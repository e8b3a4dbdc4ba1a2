//===- DynamicCalls.cpp - Callees that are chosen at run time -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A function whose address device code takes is device code. So is a virtual
/// function if device code calls it and makes an object of its class. Objects
/// that another file made may arrive too, so the overriders of all other
/// classes are included where they are legal.
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTContext.h"
#include "clang/Sema/SYCL/ClassHierarchy.h"
#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::scythe;

void DeviceCodeChecker::noteDynamicUses(const FunctionScan &Scan) {
  auto Note = [&](auto &Uses, auto *Used, const Call &Last) {
    auto [Entry, IsNew] = Uses.try_emplace(Used);
    if (!IsNew && (IsOptional || !Entry->second.IsOptional))
      return;
    Entry->second = {Chain, CurrentKernel, IsOptional};
    Entry->second.Chain.push_back(Last);
  };
  for (const Call &Edge : Scan.AddressesTaken) {
    // Only a call shows what an ellipsis is given.
    if (Edge.Callee->isVariadic())
      report({Diag::Variadic, Edge.At, Edge.Callee->getNameAsString()});
    Note(AddressesTaken, Edge.Callee->getCanonicalDecl(), Edge);
  }
  for (const Call &Edge : Scan.VirtualCalls)
    Note(VirtualCalls, Edge.Callee->getCanonicalDecl(), Edge);
  for (const CXXRecordDecl *Class : Scan.ObjectsMade)
    Note(ObjectsMade, Class, Chain.back());
}

/// Checks \p Callee in the place of the function at the end of \p Taken.
void DeviceCodeChecker::followLater(const Route &Taken,
                                    const FunctionDecl &Callee) {
  if (isCalled(Callee))
    return;
  const llvm::SaveAndRestore OuterChain(Chain, Taken.Chain);
  const llvm::SaveAndRestore OuterKernel(CurrentKernel, Taken.From);
  const llvm::SaveAndRestore OuterNeed(IsOptional, Taken.IsOptional);
  Call Edge = Chain.pop_back_val();
  Edge.Callee = const_cast<FunctionDecl *>(&Callee);
  follow(Edge);
}

bool DeviceCodeChecker::wouldBeLegal(const FunctionDecl &Function) {
  llvm::SetVector<const FunctionDecl *> Needed;
  Needed.insert(&Function);
  Adjustments Unused;
  for (size_t Next = 0; Next < Needed.size(); ++Next) {
    const FunctionDecl &Callee = *Needed[Next];
    if (isCalled(Callee))
      continue;
    const std::optional<Diag> Id = offenceOfCallee(Callee);
    if ((Id && isError(*Id)) || HostOnly.contains(Callee.getCanonicalDecl()))
      return false;
    const FunctionDecl *Definition = nullptr;
    if (!Callee.hasBody(Definition))
      continue;
    const FunctionScan Scan = scanFunction(
        *const_cast<FunctionDecl *>(Definition), AllowThrow, Types, Unused);
    // Only a later pass knows which intrinsics it can replace.
    if (!Unused.X86Builtins.empty() ||
        llvm::any_of(Scan.Offences,
                     [](const Offence &Found) { return isError(Found.Id); }))
      return false;
    for (const Call &Edge :
         llvm::concat<const Call>(Scan.Calls, Scan.AddressesTaken))
      Needed.insert(Edge.Callee);
  }
  return true;
}

/// Follows \p Callee unless that would be an error, and returns whether it did.
bool DeviceCodeChecker::offer(const Route &Taken, const FunctionDecl &Callee) {
  if (!wouldBeLegal(Callee)) {
    HostOnly.insert(Callee.getCanonicalDecl());
    return false;
  }
  followLater({Taken.Chain, Taken.From, /*IsOptional=*/true}, Callee);
  return true;
}

/// Returns whether the call can reach an object of \p Class.
bool DeviceCodeChecker::followOverriders(const Route &OfCall,
                                         const CXXRecordDecl &Class) {
  const auto &Method = *cast<CXXMethodDecl>(OfCall.Chain.back().Callee);
  const auto *Made = ObjectsMade.find(&Class);
  const bool IsNeeded = !OfCall.IsOptional && Made != ObjectsMade.end() &&
                        !Made->second.IsOptional;
  bool IsReached = false;
  for (const CXXMethodDecl *Overrider : overridersOf(Method, Class)) {
    if (IsNeeded)
      followLater(OfCall, *Overrider);
    else if (!offer(OfCall, *Overrider))
      continue;
    IsReached = true;
    Overriders[Method.getCanonicalDecl()].insert(
        const_cast<CXXMethodDecl *>(Overrider));
  }
  return IsReached;
}

void DeviceCodeChecker::checkDynamicCallees() {
  std::vector<const CXXRecordDecl *> Shared;
  // Each step may add to the lists, so entries are copied.
  for (size_t Before = 0;
       std::exchange(Before, Called.size()) != Called.size() ||
       !Postponed.empty();) {
    for (size_t Next = 0; Next < AddressesTaken.size(); ++Next) {
      const auto [Named, Taken] = AddressesTaken.begin()[Next];
      followLater(Taken, *Named);
    }
    if (!VirtualCalls.empty() && Shared.empty())
      Shared =
          sharedPolymorphicClasses(VirtualCalls.front().first->getASTContext());
    for (size_t Next = 0; Next < VirtualCalls.size(); ++Next) {
      const Route OfCall = VirtualCalls.begin()[Next].second;
      auto Classes = ToAdjust.DynamicClasses;
      Classes.insert_range(Shared);
      for (const CXXRecordDecl *Class : Classes)
        if (followOverriders(OfCall, *Class))
          ToAdjust.DynamicClasses.insert(Class);
    }
    for (size_t Next = 0; CrossesFiles && Next < ObjectsMade.size(); ++Next) {
      const auto [Class, Made] = ObjectsMade.begin()[Next];
      for (const CXXMethodDecl *Method : finalOverridersOf(*Class))
        offer(Made, *Method);
    }
    if (Called.size() == Before)
      decidePostponed();
  }
}

std::vector<Call>
DeviceCodeChecker::dynamicCallsOf(const FunctionScan &Scan) const {
  llvm::MapVector<const FunctionDecl *, SourceLocation> Callees;
  auto AddOverriders = [&](const FunctionDecl &Method, SourceLocation At) {
    if (auto Found = Overriders.find(Method.getCanonicalDecl());
        Found != Overriders.end())
      for (const FunctionDecl *Overrider : Found->second)
        Callees.try_emplace(Overrider, At);
  };
  for (const Call &Edge : Scan.VirtualCalls)
    if (!Edge.IsNamedOnly)
      AddOverriders(*Edge.Callee, Edge.At);
  for (const QualType Type : Scan.IndirectCalls) {
    auto HasType = [&](const FunctionDecl &Named) {
      return Named.getASTContext().hasSameFunctionTypeIgnoringExceptionSpec(
          Type, Named.getType());
    };
    for (const auto &[Named, Taken] : AddressesTaken)
      if (HasType(*Named))
        Callees.try_emplace(Named, Taken.Chain.back().At);
    for (const auto &[Named, Taken] : VirtualCalls)
      if (isa<CXXMethodDecl>(Named) && HasType(*Named))
        AddOverriders(*Named, Taken.Chain.back().At);
  }
  std::vector<Call> Calls;
  for (auto [Callee, At] : Callees)
    Calls.push_back({const_cast<FunctionDecl *>(Callee), At});
  return Calls;
}
