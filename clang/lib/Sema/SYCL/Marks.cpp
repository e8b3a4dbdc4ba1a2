//===- Marks.cpp - What the headers tell the compiler ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/Marks.h"
#include "clang/AST/Attr.h"

using namespace clang;
using namespace clang::scythe;

bool scythe::hasMark(const Decl &D, StringRef Mark) {
  return llvm::any_of(D.specific_attrs<AnnotateAttr>(), [&](auto *Annotation) {
    StringRef Text = Annotation->getAnnotation();
    return Text.consume_front(MarkPrefix) && Text == Mark;
  });
}

CXXMethodDecl *scythe::markedMethodOf(const CXXRecordDecl &Class,
                                      StringRef Mark) {
  if (const CXXRecordDecl *Definition = Class.getDefinition())
    for (CXXMethodDecl *Method : Definition->methods())
      if (hasMark(*Method, Mark) && Method->hasBody())
        return Method;
  return nullptr;
}
