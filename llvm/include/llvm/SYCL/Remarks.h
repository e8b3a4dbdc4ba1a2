//===- Remarks.h - What -Rpass=sycl tells -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A code generator says what became of each kernel, if the diagnostic handler
/// of its context wants the remarks of the pass "sycl".
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_SYCL_REMARKS_H
#define SCYTHE_LLVM_SYCL_REMARKS_H

#include "llvm/IR/DiagnosticInfo.h"
#include <map>
#include <string>

namespace llvm::scythe {

inline constexpr StringLiteral RemarkPass = "sycl";

struct SourcePlace {
  std::string File; ///< Empty if the place is unknown.
  unsigned Line = 0, Column = 0;

  /// As in "app.cpp:7:3".
  std::string str() const;
  bool operator<(const SourcePlace &Other) const {
    return std::tie(File, Line, Column) <
           std::tie(Other.File, Other.Line, Other.Column);
  }
};

/// The innermost of the inlined frames of \p At that the user wrote, or null.
const DILocation *usersFrameOf(const DILocation *At);
SourcePlace placeOf(const DILocation &At);

/// Where a kernel was written. It travels in an attribute, as a device link has
/// no kernel table.
struct KernelSource {
  std::string Name;
  SourcePlace Place;

  void attachTo(Function &Kernel) const;
  static KernelSource readFrom(const Function &Kernel);
};

class KernelRemark : public DiagnosticInfo {
public:
  enum Outcome { Passed, Missed };

  KernelRemark(Outcome Is, SourcePlace Place, const Twine &Text);
  void print(DiagnosticPrinter &Printer) const override;
  static bool classof(const DiagnosticInfo *Info);

  Outcome Is;
  SourcePlace Place;
  std::string Text;
};

/// Gathers remarks, so that they come out in the order of the source.
class RemarkList {
public:
  explicit RemarkList(LLVMContext &Context) : Context(Context) {}

  bool wants(KernelRemark::Outcome Is) const;
  bool wantsAny() const {
    return wants(KernelRemark::Passed) || wants(KernelRemark::Missed);
  }
  void add(KernelRemark::Outcome Is, const SourcePlace &Place,
           const Twine &Text);
  /// \p Predicate follows "kernel 'NAME' ".
  void add(KernelRemark::Outcome Is, const Function &Kernel,
           const Twine &Predicate);
  void emit();

private:
  LLVMContext &Context;
  std::multimap<SourcePlace, KernelRemark> Remarks;
};

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_SYCL_REMARKS_H
