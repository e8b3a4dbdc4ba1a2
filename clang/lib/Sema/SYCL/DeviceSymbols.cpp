//===- DeviceSymbols.cpp - What a file offers to devices ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/DeviceSymbols.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/DeviceGlobals.h"
#include "clang/Sema/SYCL/Marks.h"

using namespace clang;
using namespace clang::scythe;

/// A typedef whose annotation names each symbol.
static constexpr StringRef ListName = "__scythe_precompiled_symbols";

static bool isImported(const VarDecl &Variable) {
  const VarDecl *Definition = Variable.getDefinition();
  return Definition && Definition->isFromASTFile() &&
         Definition->isInAnotherModuleUnit();
}

void DeviceSymbols::noteIfDeviceGlobal(const VarDecl &Variable) {
  // The runtime finds an imported one in the table of its module.
  if (Variable.isFileVarDecl() && !Variable.isTemplated() &&
      !isImported(Variable) && isWritableDeviceGlobal(Variable))
    DeviceGlobals.insert(Variable.getCanonicalDecl());
}

void DeviceSymbols::note(Decl &Declared) {
  if (Declared.isFromASTFile() && Declared.isInAnotherModuleUnit())
    return;
  if (auto *Function = dyn_cast<FunctionDecl>(&Declared)) {
    if (hasMark(*Function, mark::External) && !Function->isTemplated() &&
        Function->doesThisDeclarationHaveABody() &&
        Function->isExternallyVisible())
      Exports.insert(Function);
  } else if (const auto *Variable = dyn_cast<VarDecl>(&Declared)) {
    noteIfDeviceGlobal(*Variable);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl, CXXRecordDecl>(
                 Declared)) {
    for (Decl *Inner : cast<DeclContext>(Declared).noload_decls())
      note(*Inner);
  }
}

void DeviceSymbols::save(ASTContext &Context) const {
  SmallVector<Expr *> Names;
  auto Add = [&](const ValueDecl *Symbol) {
    Names.push_back(new (Context) DeclRefExpr(
        Context, const_cast<ValueDecl *>(Symbol), false,
        Symbol->getType().getNonReferenceType(), VK_LValue, SourceLocation()));
  };
  llvm::for_each(Exports, Add);
  llvm::for_each(DeviceGlobals, Add);
  TypedefDecl *List = Context.buildImplicitTypedef(Context.VoidTy, ListName);
  List->addAttr(AnnotateAttr::CreateImplicit(Context, ListName, Names.data(),
                                             Names.size()));
  Context.getTranslationUnitDecl()->addDecl(List);
}

void DeviceSymbols::restore(ASTContext &Context) {
  const auto *List = Context.getTranslationUnitDecl()
                         ->lookup(&Context.Idents.get(ListName))
                         .find_first<TypedefDecl>();
  if (!List || !List->isImplicit())
    return;
  DeviceSymbols Later = std::exchange(*this, {});
  for (Expr *Name : List->getAttr<AnnotateAttr>()->args()) {
    ValueDecl *Symbol = cast<DeclRefExpr>(Name)->getDecl();
    if (auto *Function = dyn_cast<FunctionDecl>(Symbol))
      Exports.insert(Function);
    else
      DeviceGlobals.insert(cast<VarDecl>(Symbol));
  }
  Exports.insert_range(Later.Exports);
  DeviceGlobals.insert_range(Later.DeviceGlobals);
}
