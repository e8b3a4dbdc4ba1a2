//===- ConstantSpace.cpp - The opencl_constant attribute ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// DPC++ programs put the formats of printf in OpenCL's constant address space.
/// Stock Clang has none for SYCL, and reaches an llvm_unreachable on the
/// attribute. So it gets a name that Clang ignores, and comes to mean `const`.
//===----------------------------------------------------------------------===//

#include "TokenFilter.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class ConstantSpaceRewriter {
public:
  explicit ConstantSpaceRewriter(Preprocessor &PP) : PP(PP) {}

  void operator()(Token &Current);

private:
  void rename(Token &Current);
  void insertConst(SourceLocation At);

  Preprocessor &PP;
  const IdentifierInfo *Name = PP.getIdentifierInfo("opencl_constant");
  /// The kinds of the last tokens, the latest first.
  std::array<tok::TokenKind, 5> Last = {};
  /// How many closing brackets are still to come before the `const`.
  unsigned Closers = 0;
};

} // namespace

void ConstantSpaceRewriter::rename(Token &Current) {
  const bool IsStored = PP.IsPreviousCachedToken(Current);
  Current.setIdentifierInfo(PP.getIdentifierInfo("scythe_constant"));
  if (IsStored)
    PP.ReplacePreviousCachedToken(Current);
}

void ConstantSpaceRewriter::insertConst(SourceLocation At) {
  Token Const;
  Const.startToken();
  Const.setKind(tok::kw_const);
  Const.setIdentifierInfo(PP.getIdentifierInfo("const"));
  Const.setLocation(At);
  PP.EnterToken(Const, /*IsReinject=*/true);
}

void ConstantSpaceRewriter::operator()(Token &Current) {
  if (Closers && !Current.isOneOf(tok::r_paren, tok::r_square))
    Closers = 0;
  if (Closers && --Closers == 0)
    insertConst(Current.getLocation());
  if (Current.is(tok::identifier) && Current.getIdentifierInfo() == Name) {
    const bool IsGNU = Last[2] == tok::kw___attribute;
    if (IsGNU || (Last[2] == tok::l_square && Last[3] == tok::l_square)) {
      rename(Current);
      // Elsewhere the declaration says `const` itself.
      Closers = Last[IsGNU ? 3 : 4] == tok::star ? 2 : 0;
    }
  }
  std::copy_backward(Last.begin(), Last.end() - 1, Last.end());
  Last[0] = Current.getKind();
}

TokenFilter scythe::makeConstantSpaceRewriter(Preprocessor &PP) {
  return ConstantSpaceRewriter(PP);
}
