//===- TokenFilter.cpp - Changing what the parser gets --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "TokenFilter.h"
#include "clang/Sema/SYCL/Preprocessing.h"

using namespace clang;
using namespace clang::scythe;

void scythe::replaceToken(Preprocessor &PP, Token &Current,
                          tok::TokenKind Kind) {
  // A tentative parse has already stored a copy, which it may replay.
  bool IsStored = PP.IsPreviousCachedToken(Current);
  SourceLocation At = Current.getLocation();
  Current.startToken();
  Current.setKind(Kind);
  Current.setLocation(At);
  if (IsStored)
    PP.ReplacePreviousCachedToken(Current);
}

void scythe::filterTokens(Preprocessor &PP) {
  PP.setTokenWatcher([RemoveVariants = makeVariantRemover(PP),
                      RewriteConstantSpace = makeConstantSpaceRewriter(PP),
                      RewriteAttributes = makeAttributeRewriter(PP)](
                         const Token &Next) mutable {
    // The watcher's token is the very one that the parser is about to get.
    // Attr.td is the proper way, but an installed Clang's cannot be extended.
    auto &Current = const_cast<Token &>(Next);
    RemoveVariants(Current);
    RewriteConstantSpace(Current);
    RewriteAttributes(Current);
  });
}
