//===- FunctionScanner.cpp - What one function does at run time -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/FunctionScanner.h"
#include "ClangVersions.h"
#include "sycl/aspect.hpp"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ExprConcepts.h"
#include "clang/AST/StmtCXX.h"
#include "clang/AST/StmtVisitor.h"
#include "clang/Basic/Builtins.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/ConstantContents.h"
#include "clang/Sema/SYCL/DeviceGlobals.h"
#include "clang/Sema/SYCL/DeviceLibrary.h"
#include "clang/Sema/SYCL/InlineAssembly.h"
#include "clang/Sema/SYCL/Marks.h"

using namespace clang;
using namespace clang::scythe;

namespace {

/// Each Visit method queues the children that run. A queue, not recursion,
/// since generated code has expressions thousands of operators deep.
class FunctionScanner : public StmtVisitor<FunctionScanner> {
public:
  FunctionScanner(ASTContext &Context, bool AllowThrow, TypeContents &Types,
                  Adjustments &ToAdjust)
      : Context(Context), AllowThrow(AllowThrow), Types(Types),
        ToAdjust(ToAdjust), InConstants(Types) {}

  FunctionScan run(FunctionDecl &Function);

  void VisitStmt(Stmt *S);

  // Evaluated at compile time, or not at all.
  void VisitConstantExpr(ConstantExpr *E) {
    if (!E->hasAPValueResult())
      VisitStmt(E);
    else if (E->getResultStorageKind() == ConstantResultStorageKind::APValue)
      InConstants.add(E->getAPValueResult(), E->getType());
  }
  void VisitUnaryExprOrTypeTraitExpr(UnaryExprOrTypeTraitExpr *E) {
    checkLayout(E->getTypeOfArgument(), E->getExprLoc());
  }
  void VisitCXXNoexceptExpr(CXXNoexceptExpr *) {}
  void VisitRequiresExpr(RequiresExpr *) {}
  void VisitGenericSelectionExpr(GenericSelectionExpr *E) {
    queue(E->getResultExpr());
  }
  void VisitChooseExpr(ChooseExpr *E) { queue(E->getChosenSubExpr()); }
  void VisitIfStmt(IfStmt *S);
  void VisitConditionalOperator(ConditionalOperator *E);
  void VisitBinaryOperator(BinaryOperator *E);
  void VisitCastExpr(CastExpr *E);

  // What runs is not, or not only, among the children.
  void VisitLambdaExpr(LambdaExpr *E) {
    for (Expr *Initializer : E->capture_inits())
      queue(Initializer);
  }
  void VisitCXXDefaultArgExpr(CXXDefaultArgExpr *E) { queue(E->getExpr()); }
  void VisitCXXDefaultInitExpr(CXXDefaultInitExpr *E) { queue(E->getExpr()); }
  void VisitInitListExpr(InitListExpr *E) {
    queue(E->getArrayFiller());
    VisitStmt(E);
  }
  void VisitCXXParenListInitExpr(CXXParenListInitExpr *E) {
    queue(E->getArrayFiller());
    VisitStmt(E);
  }
  void VisitArrayInitLoopExpr(ArrayInitLoopExpr *E) {
    queue(E->getCommonExpr()->getSourceExpr());
    queue(E->getSubExpr());
  }
  void VisitDeclStmt(DeclStmt *S);

  // Calls.
  void VisitCallExpr(CallExpr *E);
  void VisitCXXConstructExpr(CXXConstructExpr *E) {
    if (isWorkGroupStatic(E->getType()))
      offend(Diag::MisplacedWorkGroupStatic, E->getLocation(),
             "a temporary or a member");
    if (const CXXRecordDecl *Class = E->getConstructor()->getParent();
        Class->isDynamicClass() &&
        E->getConstructionKind() == CXXConstructionKind::Complete)
      Result.ObjectsMade.push_back(Class);
    call(E->getConstructor(), E->getLocation());
    VisitStmt(E);
  }
  void VisitCXXInheritedCtorInitExpr(CXXInheritedCtorInitExpr *E) {
    call(E->getConstructor(), E->getLocation());
  }
  void VisitCXXBindTemporaryExpr(CXXBindTemporaryExpr *E) {
    destroy(E->getType(), E->getExprLoc());
    VisitStmt(E);
  }
  void VisitCXXNewExpr(CXXNewExpr *E) {
    allocate(E->getOperatorNew(), "new", *E);
  }
  void VisitCXXDeleteExpr(CXXDeleteExpr *E);

  // Names.
  void VisitDeclRefExpr(DeclRefExpr *E) {
    if (!E->isNonOdrUse())
      use(*E->getDecl(), E->getLocation());
    else
      InConstants.add(*E->getDecl());
  }
  void VisitMemberExpr(MemberExpr *E) {
    if (const auto *Field = dyn_cast<FieldDecl>(E->getMemberDecl())) {
      checkLayout(canonicalTypeOf(*Field->getParent()), E->getMemberLoc());
      if (isWorkGroupStatic(Field->getType()))
        offend(Diag::MisplacedWorkGroupStatic, E->getMemberLoc(), "a member");
    }
    if (!E->isNonOdrUse())
      use(*E->getMemberDecl(), E->getMemberLoc());
    else
      InConstants.add(*E->getMemberDecl());
    VisitStmt(E);
  }

  // What a device lacks.
  void VisitCXXThrowExpr(CXXThrowExpr *E);
  void VisitCXXTryStmt(CXXTryStmt *S) {
    if (!isImplementationCode(Context, S->getTryLoc()))
      offend(Diag::Catch, S->getTryLoc());
    queue(S->getTryBlock());
  }
  void VisitCXXTypeidExpr(CXXTypeidExpr *E) {
    offend(Diag::RTTI, E->getBeginLoc(), "typeid");
  }
  void VisitAsmStmt(AsmStmt *S);
  void VisitCoroutineBodyStmt(CoroutineBodyStmt *S) {
    offend(Diag::UnsupportedConstruct, S->getBeginLoc(), "coroutines");
  }
  void VisitAddrLabelExpr(AddrLabelExpr *E) {
    offend(Diag::UnsupportedConstruct, E->getBeginLoc(),
           "the address of a label");
  }

private:
  void queue(Stmt *S) {
    if (S)
      Pending.push_back(S);
  }
  void offend(Diag Id, SourceLocation At, std::string Subject = "",
              const NamedDecl *Declared = nullptr) {
    Result.Offences.push_back({Id, At, std::move(Subject), Declared});
  }
  std::optional<bool> constantValueOf(const Expr &Condition) const;
  bool isUnsupported(QualType Type) const;
  bool isScratchMemory(const CallExpr &E) const;
  void checkLayout(QualType Type, SourceLocation At);
  void noteAspect(const Expr &Value);
  void declare(VarDecl &Variable);
  void use(ValueDecl &Named, SourceLocation At);
  void call(FunctionDecl *Callee, SourceLocation At);
  void takeAddress(FunctionDecl &Named, SourceLocation At);
  void callIndirectly(CallExpr &E);
  void callVirtually(CXXMethodDecl &Method, SourceLocation At);
  void callBuiltin(FunctionDecl &Callee, CallExpr &E);
  FunctionDecl *resolveCallee(CallExpr &E);
  void destroy(QualType Type, SourceLocation At);
  void allocate(FunctionDecl *Operator, StringRef Keyword, Expr &E);
  void scanSpecialMember(CXXMethodDecl &Method);

  ASTContext &Context;
  bool AllowThrow;
  TypeContents &Types;
  Adjustments &ToAdjust;
  ConstantContents InConstants;
  SmallVector<Stmt *, 64> Pending;
  /// The entries of Pending from here on are parts of one constant.
  std::optional<size_t> ConstantStart;
  FunctionScan Result;
};

} // namespace

void FunctionScanner::VisitStmt(Stmt *S) {
  for (Stmt *&Child : S->children()) {
    Stmt *Plain = nullptr;
    if (auto *Try = dyn_cast_or_null<CXXTryStmt>(Child))
      ToAdjust.Replaced.emplace_back(&Child, Try->getTryBlock());
    else if (auto *Asm = dyn_cast_or_null<AsmStmt>(Child);
             Asm && !fitsTarget(*Asm, Context))
      Plain = withoutAssembly(*Asm, Context);
    if (Plain)
      ToAdjust.Replaced.emplace_back(&Child, Plain);
    queue(Plain ? Plain : Child);
  }
}

void FunctionScanner::VisitAsmStmt(AsmStmt *S) {
  if (!fitsTarget(*S, Context))
    offend(Diag::Assembly, S->getAsmLoc());
  VisitStmt(S);
}

/// As Clang's code generator decides it, which then emits one branch only.
std::optional<bool>
FunctionScanner::constantValueOf(const Expr &Condition) const {
  Expr::EvalResult Value;
  if (!Condition.EvaluateAsInt(Value, Context))
    return std::nullopt;
  return Value.Val.getInt().getBoolValue();
}

void FunctionScanner::VisitIfStmt(IfStmt *S) {
  if (S->isConsteval())
    return queue(S->isNegatedConsteval() ? S->getThen() : S->getElse());
  std::optional<bool> Taken = constantValueOf(*S->getCond());
  if (!Taken)
    return VisitStmt(S);
  queue(S->getInit());
  queue(S->getConditionVariableDeclStmt());
  queue(*Taken ? S->getThen() : S->getElse());
}

void FunctionScanner::VisitConditionalOperator(ConditionalOperator *E) {
  std::optional<bool> Taken = E->getType()->isScalarType()
                                  ? constantValueOf(*E->getCond())
                                  : std::nullopt;
  if (!Taken)
    return VisitStmt(E);
  queue(*Taken ? E->getTrueExpr() : E->getFalseExpr());
}

void FunctionScanner::VisitBinaryOperator(BinaryOperator *E) {
  // A chain of operators would make each left side costlier than the last.
  if (E->isLogicalOp() && !isa<BinaryOperator>(E->getLHS()) &&
      constantValueOf(*E->getLHS()) == (E->getOpcode() == BO_LOr))
    return;
  if (isUnsupported(E->getLHS()->getType()))
    return offend(Diag::UnsupportedType, E->getExprLoc(),
                  readableName(E->getLHS()->getType(), Context));
  VisitStmt(E);
}

bool FunctionScanner::isUnsupported(QualType Type) const {
  if (const auto *Complex = Type->getAs<ComplexType>())
    Type = Complex->getElementType();
  if (Type->isRealFloatingType())
    return Context.getTypeSize(Type) > 64;
  return Type->isIntegerType() && Context.getIntWidth(Type) > 128;
}

void FunctionScanner::checkLayout(QualType Type, SourceLocation At) {
  if (Types.of(Type).VaList)
    offend(Diag::UnsupportedConstruct, At,
           "'" + readableName(Type, Context) +
               "', whose 'va_list' has another size on the host");
}

static std::optional<sycl::aspect> aspectOf(const Expr &Value,
                                            const ASTContext &Context) {
  if (const auto *Atomic = dyn_cast<AtomicExpr>(&Value);
      Atomic && Context.getTypeSize(Atomic->getValueType()) == 64)
    return sycl::aspect::atomic64;
  if (Value.getType()->isDoubleType())
    return sycl::aspect::fp64;
  if (Value.getType()->isFloat16Type())
    return sycl::aspect::fp16;
  return std::nullopt;
}

void FunctionScanner::noteAspect(const Expr &Value) {
  std::optional<sycl::aspect> Aspect = aspectOf(Value, Context);
  if (!Aspect || ConstantStart ||
      llvm::is_contained(llvm::make_first_range(Result.Aspects),
                         unsigned(*Aspect)))
    return;
  if (Value.isEvaluatable(Context))
    ConstantStart = Pending.size();
  else
    Result.Aspects.emplace_back(unsigned(*Aspect), Value.getExprLoc());
}

/// Arithmetic on literals, which leaves no trace in the code.
static bool isMadeOfLiterals(const Stmt &S) {
  return isa<FloatingLiteral, IntegerLiteral, ParenExpr, CastExpr,
             UnaryOperator, BinaryOperator>(S) &&
         llvm::all_of(S.children(),
                      [](const Stmt *Part) { return isMadeOfLiterals(*Part); });
}

void FunctionScanner::VisitCastExpr(CastExpr *E) {
  if (E->getCastKind() == CK_Dynamic)
    offend(Diag::RTTI, E->getBeginLoc(), "dynamic_cast");
  if (E->getCastKind() == CK_BitCast && E->getType()->isPointerType() &&
      E->getType()->isFunctionPointerType() !=
          E->getSubExpr()->getType()->isFunctionPointerType())
    ToAdjust.FunctionPointerCasts.push_back(E);
  ToAdjust.UsesAddresses |=
      llvm::any_of(E->path(), [](const CXXBaseSpecifier *Base) {
        return Base->isVirtual();
      });
  if (!isUnsupported(E->getSubExpr()->getType()) || !isMadeOfLiterals(*E))
    VisitStmt(E);
}

bool scythe::isWorkGroupStatic(QualType Type) {
  const auto *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() &&
         hasMark(*Class, mark::WorkGroupStatic);
}

std::optional<Diag> scythe::offenceOfGlobal(const VarDecl &Variable) {
  ASTContext &Context = Variable.getASTContext();
  QualType Type = Variable.getType();
  const CXXRecordDecl *Class =
      Context.getBaseElementType(Type)->getAsCXXRecordDecl();
  if (isWritableDeviceGlobal(Variable))
    return Variable.isFileVarDecl() && !Variable.getTLSKind()
               ? std::nullopt
               : std::optional(Diag::MisplacedDeviceGlobal);
  if ((Class && hasMark(*Class, mark::DeviceGlobal)) || isWorkGroupStatic(Type))
    return std::nullopt;
  // An object with no state, such as a function object, has none to lose.
  const bool IsEmpty = Class && Class->hasDefinition() && Class->isEmpty();
  bool IsConstant = Type->isReferenceType() || IsEmpty ||
                    (Context.getBaseElementType(Type).isConstQualified() &&
                     !(Class && Class->hasMutableFields()));
  if (!IsConstant || Variable.getTLSKind() != VarDecl::TLS_None)
    return Diag::MutableGlobal;
  if (IsEmpty)
    return std::nullopt;
  const VarDecl *Initialized = Variable.getInitializingDeclaration();
  if (!Initialized || !Initialized->hasInit() ||
      Initialized->getInit()->isValueDependent() ||
      !(Initialized->hasConstantInitialization() ||
        Initialized->evaluateValue()) ||
      Variable.needsDestruction(Context))
    return Diag::DynamicGlobal;
  return std::nullopt;
}

void FunctionScanner::use(ValueDecl &Named, SourceLocation At) {
  if (auto *Binding = dyn_cast<BindingDecl>(&Named))
    return queue(Binding->getBinding());
  if (auto *Function = dyn_cast<FunctionDecl>(&Named)) {
    offend(Diag::FunctionAddress, At, readableName(Named));
    return takeAddress(*Function, At);
  }
  if (isa<TemplateParamObjectDecl>(Named))
    return InConstants.add(Named);
  auto *Variable = dyn_cast<VarDecl>(&Named);
  if (!Variable || !Variable->hasGlobalStorage())
    return;
  if (std::optional<Diag> Id = offenceOfGlobal(*Variable))
    return offend(*Id, At, readableName(Named), Variable);
  Result.Globals.push_back(Variable);
  if (!isWritableDeviceGlobal(*Variable))
    InConstants.add(*Variable);
}

void FunctionScanner::declare(VarDecl &Variable) {
  if (Variable.getType()->isVariablyModifiedType())
    return offend(Diag::VariableLengthArray, Variable.getLocation(),
                  Variable.getNameAsString());
  if (Variable.isStaticLocal())
    return use(Variable, Variable.getLocation());
  if (!Variable.hasLocalStorage())
    return;
  if (isWorkGroupStatic(Variable.getType()))
    return ToAdjust.WorkGroupStatics.push_back(&Variable);
  destroy(Variable.getType(), Variable.getLocation());
  if (Variable.isConstexpr())
    InConstants.add(Variable);
  else if (Variable.getType()->isIntegralOrEnumerationType() &&
           Variable.isUsableInConstantExpressions(Context))
    ToAdjust.Constants.push_back(&Variable);
  else
    queue(Variable.getInit());
  if (auto *Decomposed = dyn_cast<DecompositionDecl>(&Variable))
    for (BindingDecl *Binding : Decomposed->flat_bindings())
      if (VarDecl *Holder = Binding->getHoldingVar())
        declare(*Holder);
}

void FunctionScanner::VisitDeclStmt(DeclStmt *S) {
  for (Decl *Declared : S->decls()) {
    if (auto *Variable = dyn_cast<VarDecl>(Declared))
      declare(*Variable);
    else if (auto *Alias = dyn_cast<TypedefNameDecl>(Declared))
      if (Alias->getUnderlyingType()->isVariablyModifiedType())
        offend(Diag::VariableLengthArray, Alias->getLocation(),
               Alias->getNameAsString());
  }
}

void FunctionScanner::call(FunctionDecl *Callee, SourceLocation At) {
  if (Callee && !Callee->isTrivial() && !Callee->isConsteval())
    Result.Calls.push_back({Callee, At});
}

void FunctionScanner::takeAddress(FunctionDecl &Named, SourceLocation At) {
  ToAdjust.UsesAddresses = true;
  const auto *Method = dyn_cast<CXXMethodDecl>(&Named);
  (Method && Method->isVirtual() ? Result.VirtualCalls : Result.AddressesTaken)
      .push_back({&Named, At, /*IsNamedOnly=*/true});
}

void FunctionScanner::callVirtually(CXXMethodDecl &Method, SourceLocation At) {
  ToAdjust.DynamicClasses.insert(Method.getParent());
  offend(Diag::VirtualCall, At, readableName(Method));
  Result.VirtualCalls.push_back({&Method, At});
}

/// Whether \p Pointer is read from a member of `*this`, or from a capture.
static bool isPartOfObject(const Expr &Pointer) {
  const Expr *E = Pointer.IgnoreParenImpCasts();
  if (const auto *Named = dyn_cast<DeclRefExpr>(E))
    return Named->refersToEnclosingVariableOrCapture() && !Named->isNonOdrUse();
  if (const auto *Member = dyn_cast<MemberExpr>(E))
    return isa<FieldDecl>(Member->getMemberDecl()) &&
           !cast<FieldDecl>(Member->getMemberDecl())->isMutable() &&
           !Member->getMemberDecl()->getType()->isReferenceType() &&
           (Member->isArrow()
                ? isa<CXXThisExpr>(Member->getBase()->IgnoreParenImpCasts())
                : isPartOfObject(*Member->getBase()));
  if (const auto *Element = dyn_cast<ArraySubscriptExpr>(E))
    return Element->getBase()
               ->IgnoreParenImpCasts()
               ->getType()
               ->isArrayType() &&
           isPartOfObject(*Element->getBase());
  const auto *Followed = dyn_cast<UnaryOperator>(E);
  return Followed && Followed->getType()->isFunctionType() &&
         isPartOfObject(*Followed->getSubExpr());
}

void FunctionScanner::callIndirectly(CallExpr &E) {
  Expr *Callee = E.getCallee()->IgnoreParenImpCasts();
  const auto *OnObject = dyn_cast<BinaryOperator>(Callee);
  const bool IsMember = OnObject && OnObject->isPtrMemOp();
  const Expr *Pointer = IsMember ? OnObject->getRHS() : E.getCallee();
  std::string Text;
  llvm::raw_string_ostream OS(Text);
  Pointer->IgnoreParenImpCasts()->printPretty(OS, nullptr,
                                              Context.getPrintingPolicy());
  const QualType Type = Pointer->getType()->getPointeeType();
  const auto *Prototype = Type->getAs<FunctionProtoType>();
  if (!Prototype || Prototype->isVariadic())
    return offend(Diag::Variadic, E.getBeginLoc(), Text);
  ToAdjust.UsesAddresses = true;
  offend(Diag::IndirectCall, E.getBeginLoc(), Text);
  if (isPartOfObject(*Pointer))
    Result.CallsThroughMembers.push_back(
        {Diag::HostFunctionPointer, E.getBeginLoc(), Text});
  Result.IndirectCalls.push_back(Type);
  queue(Callee);
}

void FunctionScanner::destroy(QualType Type, SourceLocation At) {
  if (auto *Class = Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl())
    if (Class->hasDefinition())
      call(Class->getDestructor(), At);
}

void FunctionScanner::allocate(FunctionDecl *Operator, StringRef Keyword,
                               Expr &E) {
  if (Operator->isReplaceableGlobalAllocationFunction())
    return offend(Diag::Allocation, E.getBeginLoc(), Keyword.str());
  if (!Operator->isReservedGlobalPlacementOperator())
    call(Operator, E.getBeginLoc());
  VisitStmt(&E);
}

void FunctionScanner::VisitCXXDeleteExpr(CXXDeleteExpr *E) {
  const auto *Class = E->getDestroyedType()->getAsCXXRecordDecl();
  CXXDestructorDecl *Destructor =
      Class && Class->hasDefinition() ? Class->getDestructor() : nullptr;
  if (Destructor && Destructor->isVirtual() && !E->isArrayForm() &&
      !Class->isEffectivelyFinal()) {
    ToAdjust.DeletesVirtually = true;
    callVirtually(*Destructor, E->getExprLoc());
  } else {
    destroy(E->getDestroyedType(), E->getExprLoc());
  }
  allocate(E->getOperatorDelete(), "delete", *E);
}

/// Algorithms such as std::stable_sort ask for a buffer, and can do without. A
/// device's `operator new` for that has none to give.
bool FunctionScanner::isScratchMemory(const CallExpr &E) const {
  const QualType First = E.getArg(0)->getType();
  const CXXRecordDecl *Last =
      E.getArg(E.getNumArgs() - 1)->getType()->getAsCXXRecordDecl();
  return (First->isPointerType() || (Last && Last->getName() == "nothrow_t")) &&
         !pathWithin(Library::Standard, Context, E.getExprLoc()).empty();
}

static bool isAllocator(StringRef Name) {
  return llvm::is_contained({"malloc", "calloc", "realloc", "aligned_alloc",
                             "free", "alloca", "alloca_with_align",
                             "operator_new", "operator_delete"},
                            Name);
}

void FunctionScanner::callBuiltin(FunctionDecl &Callee, CallExpr &E) {
  const Builtin::Context &Builtins = Context.BuiltinInfo;
  unsigned Id = Callee.getBuiltinID();
  StringRef Name = Callee.getName();
  bool CallsLibrary =
      Builtins.isLibFunction(Id) || Builtins.isPredefinedLibFunction(Id);
  Name.consume_front("__builtin_");
  if (isAllocator(Name) &&
      !(Name.starts_with("operator_") && isScratchMemory(E))) {
    // A library may call it after all.
    if (Name == "alloca" || Name == "free")
      queue(E.getArg(0));
    return offend(Diag::Allocation, E.getBeginLoc(),
                  Name.starts_with("operator_") ? Name.substr(9).str()
                                                : Name.str());
  }
  // Clang works out the likes of std::move and isnan by itself.
  bool IsExpanded = !CallsLibrary || Callee.isInStdNamespace() ||
                    Builtins.hasCustomTypechecking(Id) ||
                    isExpandedInline(Name) || E.isEvaluatable(Context);
  if (Builtins.isAuxBuiltinID(Id) &&
      (Name.starts_with("ia32_") || Name == "_mm_prefetch")) {
    offend(Diag::X86Intrinsic, E.getBeginLoc(), Callee.getName().str());
    ToAdjust.X86Builtins.insert(&E);
  } else if (Builtins.isAuxBuiltinID(Id) || Name.ends_with("va_start") ||
             llvm::is_contained(
                 {"return_address", "frame_address", "setjmp", "longjmp"},
                 Name) ||
             (!IsExpanded && !isDeviceLibraryFunction(Name)))
    offend(Diag::HostOnlyFunction, E.getBeginLoc(), Name.str());
  else if (isInDeviceLibraryFile(Name) && !E.isEvaluatable(Context))
    offend(Diag::LibraryCall, E.getBeginLoc(), Name.str());
  if (!Builtins.isUnevaluated(Id))
    for (Expr *Argument : E.arguments())
      queue(Argument);
}

/// Returns the function that runs if that is known, having queued the object
/// that it runs on.
FunctionDecl *FunctionScanner::resolveCallee(CallExpr &E) {
  Expr *Callee = E.getCallee()->IgnoreParenImpCasts();
  if (isa<CXXPseudoDestructorExpr>(Callee)) {
    queue(Callee);
    return nullptr;
  }
  FunctionDecl *Function = E.getDirectCallee();
  // Clang finds a callee in `(object.*&Class::method)()` too.
  if (!Function || isa<BinaryOperator>(Callee)) {
    callIndirectly(E);
    return nullptr;
  }
  auto *Member = dyn_cast<MemberExpr>(Callee);
  if (Member)
    queue(Member->getBase());
  auto *Method = dyn_cast<CXXMethodDecl>(Function);
  if (!Method || !Method->isVirtual() || (Member && Member->hasQualifier()))
    return Function;
  Expr *Object = Member ? Member->getBase() : E.getArg(0);
  CXXMethodDecl *Known = Method->getDevirtualizedMethod(Object, false);
  if (!Known)
    callVirtually(*Method, E.getExprLoc());
  else // Clang goes through the vtable even so if it has a pointer to adjust.
    ToAdjust.DynamicClasses.insert(Known->getParent());
  return Known;
}

void FunctionScanner::VisitCallExpr(CallExpr *E) {
  if (auto *Member = dyn_cast<MemberExpr>(E->getCallee());
      Member && isDebugModeFailure(*Member->getMemberDecl()))
    return ToAdjust.DebugFailures.push_back(Member);
  FunctionDecl *Callee = resolveCallee(*E);
  if (Callee && Callee->getBuiltinID() &&
      (!Callee->hasBody() || Callee->isInStdNamespace()))
    return callBuiltin(*Callee, *E);
  if (Callee && Callee->isReplaceableGlobalAllocationFunction() &&
      !isScratchMemory(*E))
    return offend(Diag::Allocation, E->getBeginLoc(), readableName(*Callee));
  call(Callee, E->getExprLoc());
  for (Expr *Argument : E->arguments())
    queue(Argument);
}

void FunctionScanner::VisitCXXThrowExpr(CXXThrowExpr *E) {
  // The standard library's checks, such as optional::value, need no flag.
  if (AllowThrow || isImplementationCode(Context, E->getThrowLoc()))
    ToAdjust.Throws.push_back(E);
  else
    offend(Diag::Throw, E->getThrowLoc());
}

void FunctionScanner::scanSpecialMember(CXXMethodDecl &Method) {
  const CXXRecordDecl *Class = Method.getParent();
  if (Class->isDynamicClass())
    ToAdjust.DynamicClasses.insert(Class);
  if (auto *Constructor = dyn_cast<CXXConstructorDecl>(&Method)) {
    for (CXXCtorInitializer *Initializer : Constructor->inits())
      queue(Initializer->getInit());
  } else if (!Class->isUnion()) {
    for (const CXXBaseSpecifier &Base : Class->bases())
      destroy(Base.getType(), Method.getLocation());
    for (const FieldDecl *Field : Class->fields())
      destroy(Field->getType(), Field->getLocation());
  }
}

/// What a lambda's conversion to a function pointer leads to has no body.
static FunctionDecl *callOperatorBehind(const CXXMethodDecl &Invoker) {
  CXXMethodDecl *Operator = Invoker.getParent()->getLambdaCallOperator();
  const TemplateArgumentList *Arguments =
      Invoker.getTemplateSpecializationArgs();
  void *Unused = nullptr;
  return Arguments
             ? Operator->getDescribedFunctionTemplate()->findSpecialization(
                   Arguments->asArray(), Unused)
             : Operator;
}

FunctionScan FunctionScanner::run(FunctionDecl &Function) {
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(Function))
    scanSpecialMember(cast<CXXMethodDecl>(Function));
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&Function);
      Method && Method->isLambdaStaticInvoker())
    call(callOperatorBehind(*Method), Function.getLocation());
  queue(Function.getBody());
  while (!Pending.empty()) {
    Stmt *Next = Pending.pop_back_val();
    if (Pending.size() < ConstantStart)
      ConstantStart.reset();
    auto *Value = dyn_cast<Expr>(Next);
    if (Value && Value->isPRValue() && !Value->getType().isNull() &&
        isUnsupported(Value->getType())) {
      offend(Diag::UnsupportedType, Value->getExprLoc(),
             readableName(Value->getType().getCanonicalType(), Context));
      continue;
    }
    if (Value && !Value->getType().isNull())
      noteAspect(*Value);
    // Reversed, so that children are scanned in the order they were written.
    size_t First = Pending.size();
    Visit(Next);
    std::reverse(Pending.begin() + First, Pending.end());
  }
  for (FunctionDecl *Named : InConstants.Functions)
    takeAddress(*Named, Function.getLocation());
  llvm::append_range(Result.ObjectsMade, InConstants.Classes);
  ToAdjust.DynamicClasses.insert_range(InConstants.Classes);
  return std::move(Result);
}

FunctionScan scythe::scanFunction(FunctionDecl &Function, bool AllowThrow,
                                  TypeContents &Types, Adjustments &ToAdjust) {
  return FunctionScanner(Function.getASTContext(), AllowThrow, Types, ToAdjust)
      .run(Function);
}
