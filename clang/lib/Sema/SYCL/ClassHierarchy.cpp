//===- ClassHierarchy.cpp - What a virtual call may reach -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/ClassHierarchy.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/CXXInheritance.h"
#include "clang/AST/DeclTemplate.h"

using namespace clang;
using namespace clang::scythe;

MethodSet scythe::rootsOf(const CXXMethodDecl &Method) {
  MethodSet All;
  All.insert(Method.getCanonicalDecl());
  for (size_t Next = 0; Next < All.size(); ++Next)
    All.insert_range(All[Next]->overridden_methods());
  All.remove_if([](const CXXMethodDecl *Found) {
    return Found->size_overridden_methods() != 0;
  });
  return All;
}

MethodSet scythe::finalOverridersOf(const CXXRecordDecl &Class) {
  CXXFinalOverriderMap Overriders;
  Class.getFinalOverriders(Overriders);
  MethodSet Methods;
  for (const OverridingMethods &BySubobject :
       llvm::make_second_range(Overriders))
    for (const auto &[Subobject, Final] : BySubobject)
      for (const UniqueVirtualMethod &Found : Final)
        if (!Found.Method->isPureVirtual() && !Found.Method->isDeleted())
          Methods.insert(Found.Method->getCanonicalDecl());
  return Methods;
}

MethodSet scythe::overridersOf(const CXXMethodDecl &Called,
                               const CXXRecordDecl &Class) {
  if (!declaresSameEntity(&Class, Called.getParent()) &&
      !Class.isDerivedFrom(Called.getParent()))
    return {};
  const CXXMethodDecl *Root = rootsOf(Called).front();
  MethodSet Methods = finalOverridersOf(Class);
  Methods.remove_if([&](const CXXMethodDecl *Method) {
    return !rootsOf(*Method).contains(Root);
  });
  return Methods;
}

static void collect(const Decl &Declared,
                    llvm::SetVector<const CXXRecordDecl *> &Classes) {
  if (const auto *Template = dyn_cast<ClassTemplateDecl>(&Declared)) {
    if (Template->isCanonicalDecl())
      for (const Decl *Specialization : Template->specializations())
        collect(*Specialization, Classes);
    return;
  }
  if (const auto *Class = dyn_cast<CXXRecordDecl>(&Declared)) {
    if (!Class->isThisDeclarationADefinition() || Class->isDependentContext() ||
        Class->isInvalidDecl() || !Class->isExternallyVisible())
      return;
    if (Class->isPolymorphic() && !Class->isAbstract())
      Classes.insert(Class);
  } else if (const auto *Namespace = dyn_cast<NamespaceDecl>(&Declared)) {
    // Reading these from a precompiled header would take long.
    if (Namespace->isStdNamespace() || Namespace->getName() == "sycl")
      return;
  } else if (!isa<TranslationUnitDecl, LinkageSpecDecl, ExportDecl>(Declared)) {
    return;
  }
  for (const Decl *Inner : cast<DeclContext>(Declared).decls())
    collect(*Inner, Classes);
}

std::vector<const CXXRecordDecl *>
scythe::sharedPolymorphicClasses(ASTContext &Context) {
  llvm::SetVector<const CXXRecordDecl *> Classes;
  collect(*Context.getTranslationUnitDecl(), Classes);
  return {Classes.begin(), Classes.end()};
}
