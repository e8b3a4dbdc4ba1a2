//===- Kernel.cpp - Finding the kernels of a file -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/Kernel.h"
#include "ClangVersions.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeOrdering.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Sema/SYCL/TypeDigest.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"
#include <map>

using namespace clang;
using namespace clang::scythe;

namespace {
/// The template parameters of __kernel_entry.
enum EntryArgument {
  NameArg,
  UserArg,
  ObjectArg,
  LauncherArg,
  KindArg,
  DimsArg
};
} // namespace

static StringRef markOfKernels(const ASTContext &Context) {
  return Context.getLangOpts().SYCLIsDevice ? mark::Kernel : mark::Binding;
}

/// The function around a local type, lambdas aside.
static const FunctionDecl *enclosingFunction(const Decl &D) {
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (isa<FunctionDecl>(Scope) && !isLambdaCallOperator(Scope))
      return cast<FunctionDecl>(Scope);
  return nullptr;
}

static const CXXRecordDecl *closureOf(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && Class->isLambda() ? Class : nullptr;
}

bool Kernel::isHierarchical() const {
  const CXXRecordDecl *Launcher =
      Entry->getTemplateArgs()[LauncherArg].getAsType()->getAsCXXRecordDecl();
  return Launcher && hasMark(*Launcher, mark::Hierarchical);
}

SourceLocation Kernel::location() const {
  const CXXRecordDecl *Closure = closureOf(User);
  return Closure && !isLibraryCode(*Closure) ? Closure->getLocation() : Launch;
}

std::string Kernel::displayName() const {
  const ASTContext &Context = Entry->getASTContext();
  const CXXRecordDecl *Closure = closureOf(User);
  if (Name.isNull() && Closure) {
    const FunctionDecl *Function = enclosingFunction(*Closure);
    return Function ? "lambda in " + readableName(*Function) : "lambda";
  }
  return readableName(identity(), Context);
}

void Kernel::noteLaunch(const Diagnoser &Report) const {
  Report(Launch, Diag::Launched);
}

std::string scythe::keyPrefixOf(QualType Name, const ASTContext &Context) {
  // Profilers and debuggers show the key, so it starts with something known.
  const NamedDecl *Known = Name->getAsTagDecl();
  std::string Line;
  if (Known && !Known->getIdentifier()) {
    Line =
        "_line" + llvm::utostr(Context.getSourceManager().getPresumedLineNumber(
                      Known->getLocation()));
    Known = enclosingFunction(*Known);
  }
  std::string Key = "sycl_";
  if (Known && Known->getIdentifier())
    for (char C : Known->getName().take_front(40))
      Key += llvm::isAlnum(C) ? C : '_';
  return Key + Line + "_" + toHex(TypeDigester(Context).digest(Name));
}

void KernelFinder::noteInstantiation(const Sema &S,
                                     const FunctionDecl &Function) {
  if (!hasMark(Function, markOfKernels(S.Context)))
    return;
  for (const auto &Step : llvm::reverse(S.CodeSynthesisContexts))
    if (!isLibraryCode(S.Context, Step.PointOfInstantiation)) {
      Launches[&Function] = Step.PointOfInstantiation;
      return;
    }
}

static void assignKeys(std::vector<Kernel> &Kernels, ASTContext &Context) {
  std::map<std::string, std::vector<Placed<Kernel *>>> Namesakes;
  for (Kernel &K : Kernels) {
    TypeDigester Variant(Context, /*Blank=*/K.User), Places(Context);
    Digest Shape;
    Shape << Variant.digest(K.Object)
          << Variant.digest(K.Entry->getTemplateArgs()[LauncherArg].getAsType())
          << uint64_t(K.Kind) << K.Dimensions;
    Places.digest(canonicalTypeOf(*K.Entry));
    Namesakes[keyPrefixOf(K.identity(), Context) +
              toHex(Shape.value()).substr(8)]
        .emplace_back(Places.places(), &K);
  }

  for (auto &[Key, Group] : Namesakes) {
    sortByPlace(Group, Context.getSourceManager());
    for (auto [Index, Member] : llvm::enumerate(Group))
      Member.second->Key = Index ? Key + "_" + llvm::utostr(Index) : Key;
  }
}

static void checkNames(ArrayRef<Kernel> Kernels, const Diagnoser &Report) {
  llvm::DenseMap<QualType, const Kernel *> Owners;
  for (const Kernel &K : Kernels) {
    if (K.Name.isNull())
      continue;
    const Kernel *Owner = Owners.try_emplace(K.Name, &K).first->second;
    if (Owner->User == K.User)
      continue;
    Report(K.location(), Diag::NameReused) << K.Name;
    Report(Owner->location(), Diag::OtherKernel);
    Report.advise(K.Launch, Owner->location() == K.location()
                                ? "each instance of a template needs its own "
                                  "name: add the template's parameters to the "
                                  "name, or leave the name out"
                                : "rename one of them, or leave the name out");
  }
}

/// Whether only a function in the object of an imported module can launch it.
static bool isPrivateToImport(QualType User) {
  const TagDecl *Type = User->getAsTagDecl();
  const FunctionDecl *Function = Type ? enclosingFunction(*Type) : nullptr;
  return Function && Function->isFromASTFile() &&
         Function->isInAnotherModuleUnit() && Function->isInNamedModule() &&
         !Function->isInlined() && !Function->isTemplateInstantiation() &&
         !Function->hasAttr<AlwaysInlineAttr>() &&
         !Function->getDeclaredReturnType()->getContainedDeducedType();
}

std::vector<Kernel> KernelFinder::find(ASTContext &Context,
                                       const Diagnoser &Report) const {
  std::vector<Kernel> Kernels;
  for (auto *Entry : specializationsOf(Context, "__kernel_entry")) {
    CXXMethodDecl *Function = markedMethodOf(*Entry, markOfKernels(Context));
    const TemplateArgumentList &Arguments = Entry->getTemplateArgs();
    QualType Name = Arguments[NameArg].getAsType();
    QualType User = Arguments[UserArg].getAsType();
    if (!Function || isPrivateToImport(User))
      continue;
    SourceLocation Launch = Launches.lookup(Function);
    if (Launch.isInvalid())
      Launch = User->getAsTagDecl() ? User->getAsTagDecl()->getLocation()
                                    : Entry->getPointOfInstantiation();
    Kernels.push_back(
        {Entry, Function, Name->isVoidType() ? QualType() : Name, User,
         Arguments[ObjectArg].getAsType(),
         LaunchKind(Arguments[KindArg].getAsIntegral().getZExtValue()),
         unsigned(Arguments[DimsArg].getAsIntegral().getZExtValue()), Launch,
         ""});
  }
  assignKeys(Kernels, Context);
  BeforeThanCompare<SourceLocation> IsBefore(Context.getSourceManager());
  llvm::stable_sort(Kernels, [&](const Kernel &A, const Kernel &B) {
    return IsBefore(A.location(), B.location());
  });
  checkNames(Kernels, Report);
  return Kernels;
}

static void setReturnedValue(FunctionDecl &Function, Expr *Value) {
  ASTContext &Context = Function.getASTContext();
  SourceLocation At = Value->getBeginLoc();
  Stmt *Return = ReturnStmt::Create(Context, At, Value, nullptr);
  Function.setBody(
      CompoundStmt::Create(Context, Return, FPOptionsOverride(), At, At));
}

void scythe::setReturnedText(FunctionDecl &Function, StringRef Text) {
  ASTContext &Context = Function.getASTContext();
  Expr *Literal = clang::StringLiteral::Create(
      Context, Text, StringLiteralKind::Ordinary, /*Pascal=*/false,
      Context.getStringLiteralArrayType(Context.CharTy, Text.size()),
      Function.getBody()->getBeginLoc());
  setReturnedValue(Function,
                   ImplicitCastExpr::Create(Context, Function.getReturnType(),
                                            CK_ArrayToPointerDecay, Literal,
                                            /*BasePath=*/nullptr, VK_PRValue,
                                            FPOptionsOverride()));
}

void scythe::setReturnedNumber(FunctionDecl &Function, uint64_t Number) {
  setReturnedValue(Function,
                   IntegerLiteral::Create(Function.getASTContext(),
                                          llvm::APInt(64, Number),
                                          Function.getReturnType(),
                                          Function.getBody()->getBeginLoc()));
}

void scythe::defineNameQueries(ASTContext &Context) {
  for (auto *Query : specializationsOf(Context, "__kernel_named"))
    if (CXXMethodDecl *Function = markedMethodOf(*Query, mark::Name))
      setReturnedText(
          *Function,
          keyPrefixOf(Query->getTemplateArgs()[0].getAsType(), Context));
}
