//===- InlineAssembly.cpp - Assembly for another machine ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/InlineAssembly.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/TargetInfo.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::scythe;

/// As x86 writes one, which PTX cannot read.
static bool isComment(const AsmStmt &S) {
  const auto *Asm = dyn_cast<GCCAsmStmt>(&S);
  const std::string Written = Asm ? Asm->getAsmString() : "";
  const StringRef Text = StringRef(Written).trim();
  return Text.starts_with("#") && !Text.contains('\n');
}

bool scythe::fitsTarget(const AsmStmt &S, const ASTContext &Context) {
  const TargetInfo &Target = Context.getTargetInfo();
  // Clang puts off its own complaint about another machine's registers.
  bool Fits = !Target.getTriple().isSPIRV() && !isComment(S);
  SmallVector<TargetInfo::ConstraintInfo> Outputs;
  for (unsigned I = 0; I < S.getNumOutputs(); ++I)
    Fits &= Target.validateOutputConstraint(
        Outputs.emplace_back(S.getOutputConstraint(I), ""));
  for (unsigned I = 0; I < S.getNumInputs(); ++I) {
    TargetInfo::ConstraintInfo Input(S.getInputConstraint(I), "");
    Fits &= Target.validateInputConstraint(Outputs, Input);
  }
  return Fits;
}

static Expr *valueOf(Expr &Operand, const ASTContext &Context) {
  return Operand.isPRValue()
             ? &Operand
             : ImplicitCastExpr::Create(
                   Context, Operand.getType().getUnqualifiedType(),
                   CK_LValueToRValue, &Operand, nullptr, VK_PRValue, {});
}

static Expr *assign(Expr &Target, Expr *Value, const ASTContext &Context) {
  return BinaryOperator::Create(Context, &Target, Value, BO_Assign,
                                Target.getType(), VK_LValue, OK_Ordinary,
                                Target.getExprLoc(), {});
}

/// For `asm volatile("" ::: "memory")` or `asm("" : "+x"(value))`.
static Stmt *withoutFence(GCCAsmStmt &S, const ASTContext &Context) {
  if (S.getNumPlusOperands() != S.getNumOutputs())
    return nullptr;
  SmallVector<Stmt *> Steps;
  // Only here does it change results, by keeping arithmetic in its order.
  if (Context.getLangOpts().AllowFPReassoc)
    for (Expr *Value : S.outputs()) {
      if (!Value->getType()->hasFloatingRepresentation())
        continue;
      Expr *Volatile =
          ImplicitCastExpr::Create(Context, Value->getType().withVolatile(),
                                   CK_NoOp, Value, nullptr, VK_LValue, {});
      Steps.push_back(assign(*Value, valueOf(*Volatile, Context), Context));
    }
  return CompoundStmt::Create(Context, Steps, {}, S.getBeginLoc(),
                              S.getEndLoc());
}

/// For "%1" or "%[name]".
static Expr *operandOf(GCCAsmStmt &S, StringRef Text) {
  int Index = -1;
  if (Text.consume_front("%[") && Text.consume_back("]"))
    Index = S.getNamedOperand(Text);
  else if (Text.consume_front("%"))
    llvm::to_integer(Text, Index);
  const auto Operands = llvm::to_vector(S.children());
  return Index >= 0 && size_t(Index) < Operands.size()
             ? cast<Expr>(Operands[Index])
             : nullptr;
}

/// Makes `vminps a, b, c` into `c = _mm256_min_ps(b, a)`.
static Stmt *asIntrinsic(GCCAsmStmt &S, StringRef Text, ASTContext &Context) {
  auto [Name, List] = llvm::getToken(Text);
  // The destination comes first, as in an intrinsic.
  SmallVector<Expr *, 3> Operands;
  for (const StringRef Word : llvm::split(List, ','))
    Operands.insert(Operands.begin(), operandOf(S, Word.trim()));
  const bool HasThree = Name.consume_front("v");
  if (llvm::is_contained(Operands, nullptr) || S.getNumOutputs() != 1 ||
      Operands.size() != 2U + HasThree || Operands[0] != S.getOutputExpr(0))
    return nullptr;
  const StringRef Form = Name.take_back(2);
  Name.consume_back(Form);
  SmallVector<Expr *, 3> Arguments(ArrayRef(Operands).take_back(2));
  if (HasThree && Name == "fmadd231") {
    Name = "fmadd";
    Arguments.push_back(Operands[0]);
  } else if (!llvm::is_contained({"add", "sub", "mul", "div", "min", "max"},
                                 Name)) {
    return nullptr;
  }

  const QualType Type = Operands[0]->getType().getUnqualifiedType();
  const uint64_t Bits = Context.getTypeSize(Type);
  const std::string Symbol = ("_mm" + (Bits == 128 ? "" : llvm::utostr(Bits)) +
                              "_" + Name + "_" + Form)
                                 .str();
  auto *Intrinsic = Context.getTranslationUnitDecl()
                        ->lookup(&Context.Idents.get(Symbol))
                        .find_first<FunctionDecl>();
  if (!Intrinsic || Intrinsic->getNumParams() != Arguments.size() ||
      !llvm::all_of(Operands, [&](const Expr *Operand) {
        return Context.hasSameUnqualifiedType(Operand->getType(),
                                              Intrinsic->getReturnType());
      }))
    return nullptr;
  for (Expr *&Argument : Arguments)
    Argument = valueOf(*Argument, Context);
  const SourceLocation At = S.getAsmLoc();
  Expr *Callee = ImplicitCastExpr::Create(
      Context, Context.getPointerType(Intrinsic->getType()),
      CK_FunctionToPointerDecay,
      new (Context) DeclRefExpr(Context, Intrinsic, false, Intrinsic->getType(),
                                VK_LValue, At),
      nullptr, VK_PRValue, {});
  return assign(
      *Operands[0],
      CallExpr::Create(Context, Callee, Arguments, Type, VK_PRValue, At, {}),
      Context);
}

Stmt *scythe::withoutAssembly(AsmStmt &S, ASTContext &Context) {
  auto *Asm = dyn_cast<GCCAsmStmt>(&S);
  if (!Asm || Asm->isAsmGoto() ||
      llvm::any_of(S.children(), [&](Stmt *Operand) {
        return cast<Expr>(Operand)->HasSideEffects(Context);
      }))
    return nullptr;
  const std::string Written = Asm->getAsmString();
  const StringRef Text = StringRef(Written).trim();
  if (Text.empty() || isComment(S))
    return withoutFence(*Asm, Context);
  return Text.find_first_of(";\n") == StringRef::npos
             ? asIntrinsic(*Asm, Text, Context)
             : nullptr;
}
