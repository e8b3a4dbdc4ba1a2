//===- DeviceCodeEmitter.cpp - LLVM IR for what kernels reach -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceCodeEmitter.h"
#include "ClangVersions.h"
#include "DeviceGenerator.h"
#include "FunctionAddresses.h"
#include "LibraryScratch.h"
#include "X86Builtins.h"
#include "clang/AST/Attr.h"
#include "clang/AST/GlobalDecl.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Frontend/SYCL/DeviceCompilation.h"
#include "clang/Frontend/SYCL/ModuleFile.h"
#include "clang/Sema/MultiplexExternalSemaSource.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/DeviceGlobals.h"
#include "clang/Sema/SYCL/DeviceLibrary.h"
#include "clang/Sema/SYCL/Digest.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Serialization/ASTReader.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/DeviceCompiler.h"
#include "llvm/SYCL/IndirectCalls.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class DeviceCodeEmitter {
public:
  DeviceCodeEmitter(CompilerInstance &Clang, DeviceCodeChecker &Checker,
                    const Diagnoser &Report)
      : Clang(Clang), AST(Clang.getASTContext()), Checker(Checker),
        Report(Report) {}

  std::unique_ptr<llvm::Module> run(ArrayRef<DeviceRoot> Roots,
                                    llvm::LLVMContext &Context);

private:
  void adjustSyntaxTree();
  void numberThrow(CXXThrowExpr &Throw);
  std::unique_ptr<llvm::Module> generate(ArrayRef<DeviceRoot> Roots,
                                         CodeGenerator &Generator,
                                         const FunctionAddresses &Addresses);
  void lowerThrows(llvm::Module &M);
  void lowerWorkGroupStatic(llvm::GlobalVariable &Variable,
                            const VarDecl &Source);
  void addStandIn(VarDecl &StaticLocal);
  bool resolve(llvm::Function &Undefined, const Decl *Declared);
  bool resolve(llvm::GlobalVariable &Variable, const Decl *Declared);

  CompilerInstance &Clang;
  ASTContext &AST;
  DeviceCodeChecker &Checker;
  const Diagnoser &Report;
  std::vector<std::string> ThrowTexts;
  llvm::SmallPtrSet<const Expr *, 4> Numbered;
  /// Needed by the code, though the checks did not come across them.
  llvm::SetVector<Decl *> Extra;
  /// Copies at file scope of the static variables of host functions.
  llvm::MapVector<VarDecl *, VarDecl *> StandIns;
};

/// Clang leaves a module's functions to the module's object, where no device
/// would find them.
class ImportsAsOwn : public MultiplexExternalSemaSource {
public:
  explicit ImportsAsOwn(CompilerInstance &Clang)
      : MultiplexExternalSemaSource(Clang.getASTReader().get(),
                                    new ExternalSemaSource) {}

private:
  ExtKind hasExternalDefinitions(const Decl *) override { return EK_ReplyHazy; }
};

} // namespace

void clang::scythe::removeUnusedCode(llvm::Module &M) {
  llvm::ModuleAnalysisManager NoAnalyses;
  llvm::GlobalDCEPass().run(M, NoAnalyses);
}

static std::string describeThrow(const Expr &Thrown, const ASTContext &AST) {
  std::string Text =
      "threw " + readableName(Thrown.getType().getUnqualifiedType(), AST);
  // Such as std::runtime_error("singular matrix").
  const Expr *Message = Thrown.IgnoreUnlessSpelledInSource()->IgnoreCasts();
  if (const auto *Cast =
          dyn_cast<CXXFunctionalCastExpr>(Thrown.IgnoreImplicit()))
    Message = Cast->getSubExpr()->IgnoreUnlessSpelledInSource();
  if (const auto *Literal = dyn_cast<clang::StringLiteral>(Message))
    if (Literal->isOrdinary())
      Text += ": " + Literal->getString().str();
  return Text;
}

/// Nothing catches on a device, so the thrown object need not be built. A
/// number takes its place, by which lowerThrows finds the text.
void DeviceCodeEmitter::numberThrow(CXXThrowExpr &Throw) {
  if (!Throw.getSubExpr() || !Numbered.insert(&Throw).second)
    return;
  llvm::APInt Number(AST.getIntWidth(AST.IntTy), ThrowTexts.size());
  ThrowTexts.push_back(describeThrow(*Throw.getSubExpr(), AST));
  *Throw.child_begin() =
      IntegerLiteral::Create(AST, Number, AST.IntTy, Throw.getThrowLoc());
}

/// Clang's code generator has no hooks, so what a device does differently is
/// written into the tree, which nothing reads after it.
void DeviceCodeEmitter::adjustSyntaxTree() {
  const Adjustments &ToAdjust = Checker.adjustments();
  // No other file has device code for an extern template.
  for (Decl *Needed : Checker.reached())
    if (auto *Function = dyn_cast<FunctionDecl>(Needed);
        Function && Function->getTemplateSpecializationKind() ==
                        TSK_ExplicitInstantiationDeclaration)
      Function->setTemplateSpecializationKind(TSK_ImplicitInstantiation);
  for (CXXThrowExpr *Throw : ToAdjust.Throws)
    numberThrow(*Throw);
  for (MemberExpr *Failure : ToAdjust.DebugFailures) {
    // The call becomes a fault, so any address but null will do.
    auto *Class =
        cast<CXXRecordDecl>(Failure->getMemberDecl()->getDeclContext());
    Expr *Address = IntegerLiteral::Create(
        AST, AST.MakeIntValue(alignof(std::max_align_t), AST.IntTy), AST.IntTy,
        Failure->getExprLoc());
    Failure->setBase(ImplicitCastExpr::Create(
        AST, AST.getPointerType(canonicalTypeOf(*Class).withConst()),
        CK_IntegralToPointer, Address, nullptr, VK_PRValue, {}));
    Failure->setArrow(true);
  }
  for (FunctionDecl *Stub : Checker.stubs())
    Stub->setBody(CompoundStmt::Create(AST, {}, {}, Stub->getLocation(),
                                       Stub->getLocation()));
  for (auto [Slot, Plain] : ToAdjust.Replaced)
    *Slot = Plain;
  for (VarDecl *Constant : ToAdjust.Constants)
    Constant->setConstexpr(true);
  for (VarDecl *Shared : ToAdjust.WorkGroupStatics) {
    Shared->setStorageClass(SC_Static);
    // Two scopes of a function may use one name.
    AST.setManglingNumber(Shared,
                          Shared->getLocation().getRawEncoding() / 2 + 2);
  }
  // Clang 22 would write a bitcast between the address spaces.
  for (CastExpr *Cast : ToAdjust.FunctionPointerCasts)
    if (Cast->getCastKind() == CK_BitCast) {
      Cast->setSubExpr(ImplicitCastExpr::Create(
          AST, AST.getUIntPtrType(), CK_PointerToIntegral, Cast->getSubExpr(),
          nullptr, VK_PRValue, {}));
      Cast->setCastKind(CK_IntegralToPointer);
    }
}

void DeviceCodeEmitter::lowerThrows(llvm::Module &M) {
  using namespace llvm;
  for (StringRef Name : {"__cxa_allocate_exception", "__cxa_rethrow"}) {
    Function *Start = M.getFunction(Name);
    while (Start && !Start->use_empty()) {
      auto *Call = cast<Instruction>(Start->user_back());
      std::string Text = "threw an exception again";
      for (User *Use : Call->users())
        if (auto *Store = dyn_cast<StoreInst>(Use))
          if (auto *Number = dyn_cast<ConstantInt>(Store->getValueOperand()))
            Text = ThrowTexts[Number->getZExtValue()];
      IRBuilder<> B(Call);
      Value *Literal =
          B.CreateGlobalString(Text, ".str", llvm::scythe::GlobalAddressSpace);
      llvm::scythe::callBuiltin(
          B, llvm::scythe::Builtin::Fault,
          B.CreateAddrSpaceCast(
              Literal, B.getPtrTy(llvm::scythe::genericAddressSpace(M))));
      Function &Caller = *Call->getFunction();
      changeToUnreachable(Call);
      removeUnreachableBlocks(Caller);
    }
  }
}

/// No device has an ellipsis, and the checks let through none that is read.
static void inlineVariadicFunctions(llvm::Module &M) {
  for (llvm::Function &F : M)
    if (F.isVarArg() && !F.isDeclaration())
      for (llvm::User *U : llvm::make_early_inc_range(F.users()))
        if (auto *Call = dyn_cast<llvm::CallBase>(U)) {
          llvm::InlineFunctionInfo Info;
          (void)llvm::InlineFunction(*Call, Info);
        }
}

std::unique_ptr<llvm::Module>
DeviceCodeEmitter::generate(ArrayRef<DeviceRoot> Roots,
                            CodeGenerator &Generator,
                            const FunctionAddresses &Addresses) {
  for (Decl *Needed : llvm::concat<Decl *const>(Checker.reached(), Extra)) {
    auto *Variable = dyn_cast<VarDecl>(Needed);
    if (Variable)
      Needed = Variable->isFileVarDecl() && !isWritableDeviceGlobal(*Variable)
                   ? Variable->getDefinition()
                   : nullptr;
    if (Needed)
      Generator.HandleTopLevelDecl(DeclGroupRef(Needed));
  }
  // Also those that the host would find in another file.
  for (const CXXRecordDecl *Class : Checker.adjustments().DynamicClasses)
    Generator.HandleVTable(const_cast<CXXRecordDecl *>(Class));
  std::vector<std::pair<std::string, StringRef>> Symbols;
  auto AddRoot = [&](GlobalDecl Root, StringRef Symbol) {
    Generator.GetAddrOfGlobal(Root, /*isForDefinition=*/false);
    Symbols.emplace_back(Generator.GetMangledName(Root), Symbol);
  };
  for (auto [Function, Symbol] : Roots) {
    if (auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (CXXCtorType Kind : {Ctor_Base, Ctor_Complete})
        AddRoot({Constructor, Kind}, Symbol);
    else if (auto *Destructor = dyn_cast<CXXDestructorDecl>(Function))
      for (CXXDtorType Kind : {Dtor_Base, Dtor_Complete})
        AddRoot({Destructor, Kind}, Symbol);
    else
      AddRoot(Function, Symbol);
  }
  std::vector<std::pair<std::string, std::string>> Replaced;
  for (auto [StaticLocal, StandIn] : StandIns) {
    Generator.GetAddrOfGlobal(StandIn, /*isForDefinition=*/false);
    Replaced.emplace_back(Generator.GetMangledName(StaticLocal),
                          Generator.GetMangledName(StandIn));
  }
  Generator.HandleTranslationUnit(AST);
  std::unique_ptr<llvm::Module> M(Generator.ReleaseModule());
  if (!M)
    return nullptr;

  for (llvm::GlobalVariable &List : llvm::make_early_inc_range(M->globals()))
    if (List.hasAppendingLinkage())
      List.eraseFromParent();
  for (const auto &[StaticLocal, StandIn] : Replaced)
    if (llvm::GlobalVariable *Unset = M->getNamedGlobal(StaticLocal))
      Unset->replaceAllUsesWith(
          llvm::ConstantExpr::getPointerBitCastOrAddrSpaceCast(
              M->getNamedGlobal(StandIn), Unset->getType()));
  if (Checker.hasStackLibraries())
    for (llvm::Function &F : *M) {
      if (F.isDeclaration())
        continue;
      const auto *Source = dyn_cast_or_null<FunctionDecl>(
          Generator.GetDeclForMangledName(F.getName()));
      if (Source && Checker.stubs().contains(
                        const_cast<FunctionDecl *>(Source->getDefinition())))
        replaceByFault(F, readableName(*Source));
      lowerAllocaCalls(F);
    }
  Addresses.number(*M);
  lowerThrows(*M);
  inlineVariadicFunctions(*M);
  for (llvm::GlobalObject &Object : M->global_objects()) {
    Object.setComdat(nullptr);
    Object.setVisibility(llvm::GlobalValue::DefaultVisibility);
    if (!Object.isDeclaration() && !Object.hasLocalLinkage() &&
        !Object.hasAppendingLinkage())
      Object.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  M->getComdatSymbolTable().clear();
  for (const auto &[Mangled, Symbol] : Symbols) {
    llvm::Function *Root = M->getFunction(Mangled);
    Root->setLinkage(llvm::GlobalValue::ExternalLinkage);
    if (!Symbol.empty())
      Root->setName(Symbol);
  }
  removeUnusedCode(*M);
  return M;
}

/// Returns false if the code must be generated again, with more in it.
bool DeviceCodeEmitter::resolve(llvm::Function &Undefined,
                                const Decl *Declared) {
  const auto *Function = dyn_cast_or_null<FunctionDecl>(Declared);
  StringRef Symbol = Undefined.getName();
  const bool IsImported =
      Function && hasMark(*Function->getMostRecentDecl(), mark::External);
  if (Undefined.isIntrinsic() || llvm::scythe::isPlaceholder(Undefined) ||
      Symbol == "vprintf" || Symbol.starts_with(llvm::scythe::X86Prefix) ||
      (!IsImported && (isDeviceLibraryFunction(Symbol) ||
                       (Function && isDeviceLibraryFunction(*Function)))))
    return true;
  if (const FunctionDecl *Definition = nullptr;
      Function && Function->hasBody(Definition) &&
      Extra.insert(const_cast<FunctionDecl *>(Definition))) {
    Checker.checkExport(*const_cast<FunctionDecl *>(Definition));
    return false;
  }
  if (IsImported)
    Undefined.addFnAttr(ImportAttribute, readableName(*Function));
  else
    Report(Function ? Function->getLocation() : SourceLocation(),
           Diag::HostOnlyFunction)
        << "" << llvm::demangle(Symbol);
  return true;
}

/// Clang gives a static variable its value only along with its function's code.
void DeviceCodeEmitter::addStandIn(VarDecl &StaticLocal) {
  SourceLocation At = StaticLocal.getLocation();
  IdentifierInfo &Name =
      AST.Idents.get("__scythe_static_" + std::to_string(StandIns.size()));
  auto *StandIn =
      VarDecl::Create(AST, AST.getTranslationUnitDecl(), At, At, &Name,
                      StaticLocal.getType(), nullptr, SC_Static);
  StandIn->setInit(StaticLocal.getInit());
  for (auto *Aligned : StaticLocal.specific_attrs<AlignedAttr>())
    StandIn->addAttr(Aligned);
  StandIns[&StaticLocal] = StandIn;
  Extra.insert(StandIn);
}

/// Each function asks for the address, which is known once all is inlined.
void DeviceCodeEmitter::lowerWorkGroupStatic(llvm::GlobalVariable &Variable,
                                             const VarDecl &Source) {
  using namespace llvm;
  Digest Key;
  Key << deviceGlobalDigestOf(Source) << Variable.getName();
  convertUsersOfConstantsToInstructions(&Variable);
  for (Use &U : make_early_inc_range(Variable.uses())) {
    auto *User = dyn_cast<Instruction>(U.getUser());
    if (!User) {
      Report(Source.getLocation(), Diag::MisplacedWorkGroupStatic)
          << "" << "one whose address a constant holds";
      return;
    }
    BasicBlock &Entry = User->getFunction()->getEntryBlock();
    IRBuilder<> B(&Entry, Entry.begin());
    llvm::Value *Address = llvm::scythe::callBuiltin(
        B, llvm::scythe::Builtin::WorkGroupStatic,
        {B.getInt64(AST.getTypeSizeInChars(Source.getType()).getQuantity()),
         B.getInt64(AST.getDeclAlign(&Source).getQuantity()),
         B.getInt64(Key.value())});
    // Clang has cast the variable to a generic pointer, if it was none.
    if (isa<AddrSpaceCastInst>(User)) {
      User->replaceAllUsesWith(Address);
      User->eraseFromParent();
    } else {
      U.set(Address);
    }
  }
  Variable.eraseFromParent();
}

/// A constant can lead to a variable that device code never names.
bool DeviceCodeEmitter::resolve(llvm::GlobalVariable &Variable,
                                const Decl *Declared) {
  auto *Source = const_cast<VarDecl *>(dyn_cast_or_null<VarDecl>(Declared));
  if (!Source)
    return true;
  if (isWorkGroupStatic(Source->getType())) {
    lowerWorkGroupStatic(Variable, *Source);
    return true;
  }
  std::optional<Diag> Offence = offenceOfGlobal(*Source);
  if (!Offence && isWritableDeviceGlobal(*Source)) {
    Variable.setInitializer(nullptr);
    Variable.setLinkage(llvm::GlobalValue::ExternalLinkage);
    Variable.setName(llvm::scythe::DeviceGlobalPrefix +
                     toHex(deviceGlobalDigestOf(*Source)));
    return true;
  }
  if (!Offence && Variable.isDeclaration()) {
    if (Source->getDefinition() && Extra.insert(Source))
      return false;
    if (holdsNoData(Source->getType())) {
      Variable.setInitializer(
          llvm::Constant::getNullValue(Variable.getValueType()));
      Variable.setLinkage(llvm::GlobalValue::InternalLinkage);
    } else {
      Offence = Diag::DynamicGlobal;
    }
  }
  if (!Offence && Source->isStaticLocal() && Source->hasInit() &&
      Variable.getInitializer()->isNullValue() && !StandIns.contains(Source)) {
    addStandIn(*Source);
    return false;
  }
  if (Offence)
    Report(Source->getLocation(), *Offence) << "" << readableName(*Source);
  Variable.setConstant(true);
  return true;
}

std::unique_ptr<llvm::Module>
DeviceCodeEmitter::run(ArrayRef<DeviceRoot> Roots, llvm::LLVMContext &Context) {
  // The file was parsed as the host sees it, but nothing unwinds on a device.
  LangOptions &Language = Clang.getLangOpts();
  Language.Exceptions = Language.CXXExceptions = Language.RTTI = false;
  Language.Sanitize.clear();
  CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  CodeGen.setInlining(CodeGenOptions::NormalInlining);
  // The code generators' errors name a line, with or without -g.
  if (CodeGen.getDebugInfo() == llvm::codegenoptions::NoDebugInfo) {
    CodeGen.setDebugInfo(llvm::codegenoptions::LocTrackingOnly);
    CodeGen.DebugCompilationDir = ".";
  }

  if (Clang.getASTReader() && mayImportModules(Clang.getInvocation()))
    AST.setExternalSource(llvm::makeIntrusiveRefCnt<ImportsAsOwn>(Clang));

  while (!Clang.getDiagnostics().hasErrorOccurred()) {
    adjustSyntaxTree();
    std::optional<X86Builtins> HostBuiltins(std::in_place, Clang, Checker,
                                            Context);
    std::optional<FunctionAddresses> Addresses(std::in_place, Clang, Checker);
    auto Generator = startDeviceGenerator(
        Clang, Clang.getCodeGenOpts().MainFileName, Context);
    std::unique_ptr<llvm::Module> M = generate(Roots, *Generator, *Addresses);
    Addresses.reset();
    if (M)
      HostBuiltins->defineIn(*M);
    HostBuiltins.reset();
    if (!M)
      break;
    bool IsComplete = true;
    for (llvm::Function &F : *M)
      if (F.isDeclaration())
        IsComplete &= resolve(F, Generator->GetDeclForMangledName(F.getName()));
    for (llvm::GlobalVariable &G : llvm::make_early_inc_range(M->globals()))
      IsComplete &= resolve(G, Generator->GetDeclForMangledName(G.getName()));
    if (IsComplete && !Clang.getDiagnostics().hasErrorOccurred())
      return M;
    Checker.checkDynamicCallees();
  }
  return nullptr;
}

std::unique_ptr<llvm::Module> clang::scythe::emitDeviceCode(
    CompilerInstance &Clang, ArrayRef<DeviceRoot> Roots,
    DeviceCodeChecker &Checker, llvm::LLVMContext &Context,
    const Diagnoser &Report) {
  return DeviceCodeEmitter(Clang, Checker, Report).run(Roots, Context);
}
