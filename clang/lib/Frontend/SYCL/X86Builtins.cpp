//===- X86Builtins.cpp - SSE and AVX in device code -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang can generate the host's builtins for a device, with two faults. It
/// looks for their intrinsics among the device's, and it takes their constant
/// arguments from the device's builtin of the same number.
//===----------------------------------------------------------------------===//

#include "X86Builtins.h"
#include "DeviceGenerator.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Intrinsics.h"
#include "llvm/Linker/Linker.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;
using namespace clang::scythe;

static Expr *pointerTo(FunctionDecl &Function, SourceLocation At) {
  ASTContext &AST = Function.getASTContext();
  return ImplicitCastExpr::Create(
      AST, AST.getPointerType(Function.getType()), CK_FunctionToPointerDecay,
      new (AST)
          DeclRefExpr(AST, &Function, false, Function.getType(), VK_LValue, At),
      nullptr, VK_PRValue, {});
}

FunctionDecl *X86Builtins::declare(const FunctionDecl &Like,
                                   const Twine &Symbol) {
  const SourceLocation At = Like.getLocation();
  auto *Function = FunctionDecl::Create(AST, AST.getTranslationUnitDecl(), At,
                                        At, Like.getDeclName(), Like.getType(),
                                        nullptr, SC_Extern);
  SmallVector<ParmVarDecl *> Parameters;
  for (const ParmVarDecl *Each : Like.parameters())
    Parameters.push_back(ParmVarDecl::Create(AST, Function, At, At, nullptr,
                                             Each->getType(), nullptr, SC_None,
                                             nullptr));
  Function->setParams(Parameters);
  Function->addAttr(AsmLabelAttr::CreateImplicit(AST, Symbol.str()));
  Function->addAttr(NoDebugAttr::CreateImplicit(AST));
  return Function;
}

/// A function that makes \p Call with its own parameters, but for constants.
FunctionDecl *X86Builtins::makeWrapper(CallExpr &Call,
                                       unsigned HostBuiltinCount) {
  const FunctionDecl &Builtin = *Call.getDirectCallee();
  const unsigned Id = Builtin.getBuiltinID();
  const SourceLocation At = Call.getExprLoc();
  SmallVector<StringRef> Features;
  llvm::SplitString(AST.BuiltinInfo.getRequiredFeatures(Id), Features, ",|()");
  for (const StringRef Feature : Features)
    Clang.getTarget().getTargetOpts().FeatureMap[Feature] = true;

  FunctionDecl *Wrapper =
      declare(Builtin, "scythe.wrapper." + Twine(OldCallees.size()));
  unsigned Constants = 0;
  ASTContext::GetBuiltinTypeError Unused;
  AST.GetBuiltinType(Id, Unused, &Constants);
  SmallVector<Expr *> Arguments;
  for (auto [Index, Parameter] : llvm::enumerate(Wrapper->parameters())) {
    const QualType Type = Parameter->getType();
    Parameter->setIsUsed();
    Arguments.push_back(Constants >> Index & 1
                            ? Call.getArg(Index)
                            : ImplicitCastExpr::Create(
                                  AST, Type, CK_LValueToRValue,
                                  new (AST) DeclRefExpr(AST, Parameter, false,
                                                        Type, VK_LValue, At),
                                  nullptr, VK_PRValue, {}));
  }
  FunctionDecl *Renumbered = declare(Builtin, Builtin.getName());
  Renumbered->addAttr(BuiltinAttr::CreateImplicit(
      AST, AST.BuiltinInfo.getAuxBuiltinID(Id) + HostBuiltinCount));
  Stmt *Return = ReturnStmt::Create(
      AST, At,
      CallExpr::Create(AST, pointerTo(*Renumbered, At), Arguments,
                       Call.getType(), VK_PRValue, At, {}),
      nullptr);
  Wrapper->setBody(CompoundStmt::Create(AST, Return, {}, At, At));
  return Wrapper;
}

void X86Builtins::generate(ArrayRef<FunctionDecl *> Wrappers,
                           llvm::LLVMContext &Context) {
  Builtin::Context HostAsBoth;
  HostAsBoth.InitializeTarget(*Clang.getAuxTarget(), Clang.getAuxTarget());
  const llvm::SaveAndRestore Numbering(AST.BuiltinInfo, HostAsBoth);
  auto Generator = startDeviceGenerator(Clang, "", Context);
  for (FunctionDecl *Wrapper : Wrappers) {
    Generator->HandleTopLevelDecl(DeclGroupRef(Wrapper));
    Generator->GetAddrOfGlobal(Wrapper, /*isForDefinition=*/false);
  }
  Generator->HandleTranslationUnit(AST);
  Definitions = std::unique_ptr<llvm::Module>(Generator->ReleaseModule());
  for (FunctionDecl *Wrapper : Wrappers)
    Wrapper->setBody(nullptr);
}

X86Builtins::X86Builtins(CompilerInstance &Clang,
                         const DeviceCodeChecker &Checker,
                         llvm::LLVMContext &Context)
    : Clang(Clang), AST(Clang.getASTContext()) {
  const TargetInfo *Host = Clang.getAuxTarget();
  if (!Host)
    return;
  for (Decl *Needed : Checker.reached())
    if (const auto *Wanted = Needed->getAttr<TargetAttr>();
        Wanted &&
        Host->isValidFeatureName(Wanted->getFeaturesStr().split(',').first))
      for (Decl *Declared : Needed->redecls())
        Declared->dropAttr<TargetAttr>();

  unsigned HostBuiltinCount = 0;
  for (const Builtin::InfosShard &Shard : Host->getTargetBuiltins())
    HostBuiltinCount += Shard.Infos.size();
  SmallVector<FunctionDecl *> Wrappers;
  for (CallExpr *Call : Checker.adjustments().X86Builtins) {
    const FunctionDecl &Builtin = *Call->getDirectCallee();
    const llvm::Intrinsic::ID Id =
        llvm::Intrinsic::getIntrinsicForClangBuiltin("x86", Builtin.getName());
    StringRef Name = Id ? llvm::Intrinsic::getBaseName(Id) : "";
    FunctionDecl *Ours =
        Name.consume_front("llvm.x86.")
            ? declare(Builtin, llvm::scythe::X86Prefix + Name)
            : Wrappers.emplace_back(makeWrapper(*Call, HostBuiltinCount));
    OldCallees.emplace_back(Call, Call->getCallee());
    Call->setCallee(pointerTo(*Ours, Call->getExprLoc()));
  }
  if (!Wrappers.empty())
    generate(Wrappers, Context);
}

X86Builtins::~X86Builtins() {
  for (auto [Call, Callee] : OldCallees)
    Call->setCallee(Callee);
}

void X86Builtins::defineIn(llvm::Module &M) {
  if (!Definitions)
    return;
  llvm::StripDebugInfo(*Definitions);
  llvm::Linker::linkModules(
      M, std::move(Definitions), llvm::Linker::LinkOnlyNeeded,
      [](llvm::Module &Linked, const llvm::StringSet<> &Added) {
        for (const StringRef Name : Added.keys())
          if (llvm::Function *F = Linked.getFunction(Name);
              F && !F->isDeclaration()) {
            F->setLinkage(llvm::GlobalValue::InternalLinkage);
            F->addFnAttr(llvm::Attribute::AlwaysInline);
          }
      });
}
