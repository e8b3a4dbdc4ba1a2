//===- HostPointerChecker.cpp - Captured pointers to host memory ----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Such a kernel works on the CPU and fails on a GPU. The check warns only when
/// it is sure: the pointer is set once, to plain host memory, and the kernel
/// follows it.
//===----------------------------------------------------------------------===//

#include "clang/AST/ExprCXX.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/CaptureChecker.h"

using namespace clang;
using namespace clang::scythe;

static bool isHostAllocator(const FunctionDecl &Function) {
  return Function.isExternC() && Function.getIdentifier() &&
         llvm::is_contained({"malloc", "calloc", "aligned_alloc"},
                            Function.getName());
}

static bool isDataOfPlainVector(const CXXMethodDecl &Method) {
  const auto *Vector =
      dyn_cast<ClassTemplateSpecializationDecl>(Method.getParent());
  if (!Vector || !Vector->isInStdNamespace() || Vector->getName() != "vector" ||
      !Method.getIdentifier() || Method.getName() != "data")
    return false;
  const auto *Allocator =
      Vector->getTemplateArgs()[1].getAsType()->getAsCXXRecordDecl();
  return Allocator && Allocator->isInStdNamespace();
}

static bool isHostAddress(const Expr &Value) {
  const Expr *E = Value.IgnoreParenCasts();
  if (const auto *New = dyn_cast<CXXNewExpr>(E))
    return New->getOperatorNew() &&
           New->getOperatorNew()->isReplaceableGlobalAllocationFunction() &&
           isLibraryCode(*New->getOperatorNew());
  if (const auto *Call = dyn_cast<CallExpr>(E)) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Callee);
    return Method ? isDataOfPlainVector(*Method)
                  : Callee && isHostAllocator(*Callee);
  }
  const auto *Operator = dyn_cast<UnaryOperator>(E);
  bool TakesAddress = Operator && Operator->getOpcode() == UO_AddrOf;
  if (TakesAddress)
    E = Operator->getSubExpr()->IgnoreParens();
  const auto *Named = dyn_cast<DeclRefExpr>(E);
  return Named && isa<VarDecl>(Named->getDecl()) &&
         !Named->getDecl()->getType()->isReferenceType() &&
         (TakesAddress || E->getType()->isArrayType());
}

static bool names(const Stmt *S, const VarDecl &Variable) {
  const auto *Named = dyn_cast_or_null<DeclRefExpr>(S);
  return Named && Named->getDecl() == &Variable;
}

static const Stmt *findIn(const Stmt &Root,
                          llvm::function_ref<bool(const Stmt &)> Matches) {
  SmallVector<const Stmt *> Pending = {&Root};
  while (!Pending.empty())
    if (const Stmt *S = Pending.pop_back_val()) {
      if (Matches(*S))
        return S;
      llvm::append_range(Pending, S->children());
    }
  return nullptr;
}

static bool mayBeChanged(const VarDecl &Pointer) {
  const auto *Owner = dyn_cast<FunctionDecl>(Pointer.getDeclContext());
  if (!Owner || !Owner->getBody())
    return true;
  return findIn(*Owner->getBody(), [&](const Stmt &S) {
    const auto *Cast = dyn_cast<ImplicitCastExpr>(&S);
    // A lambda's own uses of the variable are looked at in its body.
    bool OnlyReads = isa<LambdaExpr>(S) ||
                     (Cast && Cast->getCastKind() == CK_LValueToRValue);
    return !OnlyReads && llvm::any_of(S.children(), [&](const Stmt *Child) {
      return names(Child, Pointer);
    });
  });
}

static const Stmt *findDereference(const Stmt &Body, const VarDecl &Pointer) {
  return findIn(Body, [&](const Stmt &S) {
    const Expr *Followed = nullptr;
    if (const auto *Subscript = dyn_cast<ArraySubscriptExpr>(&S))
      Followed = Subscript->getBase();
    else if (const auto *Member = dyn_cast<MemberExpr>(&S))
      Followed = Member->getBase();
    else if (const auto *Operator = dyn_cast<UnaryOperator>(&S))
      if (Operator->getOpcode() == UO_Deref)
        Followed = Operator->getSubExpr();
    return Followed && names(Followed->IgnoreParenImpCasts(), Pointer);
  });
}

void scythe::checkHostPointers(const Kernel &K, const Diagnoser &Report) {
  const CXXRecordDecl *Closure = K.User->getAsCXXRecordDecl();
  if (!Closure || !Closure->isLambda())
    return;
  const Stmt *Body = Closure->getLambdaCallOperator()->getBody();
  for (const LambdaCapture &Captured : Closure->captures()) {
    const auto *Pointer = Captured.capturesVariable()
                              ? dyn_cast<VarDecl>(Captured.getCapturedVar())
                              : nullptr;
    if (!Body || !Pointer || isa<ParmVarDecl>(Pointer) ||
        !Pointer->getType()->isPointerType() || !Pointer->hasInit() ||
        !isHostAddress(*Pointer->getInit()))
      continue;
    const Stmt *Use = findDereference(*Body, *Pointer);
    if (!Use || mayBeChanged(*Pointer))
      continue;
    Report(Use->getBeginLoc(), Diag::HostPointer) << Pointer->getName();
    Report(Pointer->getLocation(), Diag::PointsToHost) << Pointer->getName();
  }
}
