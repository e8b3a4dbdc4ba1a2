//===- StackLibraries.cpp - Libraries that avoid the heap -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A library that calls alloca does so to keep small problems off the heap. It
/// has other paths for large ones, such as blocked algorithms, and chooses at
/// run time. So its functions that a device cannot run are no errors, but fault
/// if they are called. A library is the headers of one namespace.
//===----------------------------------------------------------------------===//

#include "clang/AST/ASTContext.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::scythe;

/// Returns whether \p Scan has such a call.
static bool allowCallsOf(StringRef Allocator, FunctionScan &Scan) {
  bool IsCalled = false;
  for (Offence &Found : Scan.Offences)
    if (Found.Id == Diag::Allocation && Found.Subject == Allocator) {
      Found.Id = Diag::LibraryCall;
      IsCalled = true;
    }
  return IsCalled;
}

bool DeviceCodeChecker::needsHost(const FunctionScan &Scan) const {
  return llvm::any_of(Scan.Offences,
                      [](const Offence &Found) { return isError(Found.Id); }) ||
         llvm::any_of(Scan.Calls, [&](const Call &Next) {
           return offenceOfCallee(*Next.Callee) == Diag::HostOnlyFunction;
         });
}

/// Returns whether the verdict must wait until all other device code is known.
bool DeviceCodeChecker::postpone(const Call &Edge, FunctionScan &Scan) {
  FunctionDecl &Function = *Edge.Callee;
  ASTContext &Context = Function.getASTContext();
  if (!needsHost(Scan) || Chain.empty() || topNamespaceOf(Function).empty() ||
      Context.getSourceManager().isInMainFile(Function.getLocation()) ||
      isImplementationCode(Context, Function.getLocation()))
    return false;
  if (allowCallsOf("alloca", Scan))
    StackLibraries.insert(topNamespaceOf(Function));
  if (!needsHost(Scan))
    return false;
  Postponed.emplace_back(Route{Chain, CurrentKernel, IsOptional}, Scan);
  Postponed.back().first.Chain.push_back(Edge);
  return true;
}

void DeviceCodeChecker::decidePostponed() {
  for (auto &[Taken, Scan] : std::exchange(Postponed, {})) {
    const Call Edge = Taken.Chain.pop_back_val();
    if (StackLibraries.contains(topNamespaceOf(*Edge.Callee))) {
      // Its destructors free null pointers.
      allowCallsOf("free", Scan);
      if (needsHost(Scan)) {
        Stubs.insert(Edge.Callee);
        Reached.insert(Edge.Callee);
        continue;
      }
    }
    const llvm::SaveAndRestore OuterChain(Chain, Taken.Chain);
    const llvm::SaveAndRestore OuterKernel(CurrentKernel, Taken.From);
    const llvm::SaveAndRestore OuterNeed(IsOptional, Taken.IsOptional);
    checkBody(Edge, Scan);
  }
}
