//===- FunctionNeeds.h - What a call tree needs -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_FUNCTIONNEEDS_H
#define SCYTHE_CLANG_SEMA_SYCL_FUNCTIONNEEDS_H

#include "clang/Sema/SYCL/DeviceCodeChecker.h"
#include <map>
#include <set>

namespace clang::scythe {

/// Of a function together with all that it calls.
struct FunctionNeeds {
  /// What device_has lists. Bit N is the sycl::aspect of value N.
  uint64_t DeclaredAspects = 0;
  /// Each aspect that is used or listed, and a place in the user's code that
  /// leads to it.
  std::map<unsigned, SourceLocation> Aspects;
  /// The keys of specialization constants.
  std::set<uint64_t> Constants;
  bool CallsOtherFiles = false;
};

/// Also warns of a function that uses more than its device_has lists.
class NeedsAnalysis {
public:
  NeedsAnalysis(Sema &S, const DeviceCodeChecker &Checker,
                const Diagnoser &Report)
      : S(S), Checker(Checker), Report(Report) {}

  /// The checker must have reached \p Function.
  const FunctionNeeds &of(FunctionDecl &Function) {
    return visit(Function).Needs;
  }

private:
  struct Entry {
    FunctionNeeds Needs;
    /// The first place in Unfinished that its calls lead back to, while it is
    /// there itself.
    std::optional<size_t> Lowest;
  };

  const Entry &visit(FunctionDecl &Function);
  void addBody(const FunctionScan &Scan, Entry &Caller);
  void addAttribute(FunctionDecl &Function, FunctionNeeds &Needs);

  Sema &S;
  const DeviceCodeChecker &Checker;
  const Diagnoser &Report;
  std::map<const FunctionDecl *, Entry> Known;
  /// The stack of Tarjan's algorithm, which finds the cycles of calls.
  std::vector<Entry *> Unfinished;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_FUNCTIONNEEDS_H
