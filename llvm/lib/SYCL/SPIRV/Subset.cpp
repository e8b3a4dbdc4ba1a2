//===- Subset.cpp - What a SPIR-V writer is given -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The last pass lists what is allowed, so that anything the others have missed
/// becomes a message and never reaches a writer.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral ObstacleName = "scythe-obstacle",
                               BuiltinPrefix = "__spirv_";

bool spirv::rewriteInstructions(
    Module &M, function_ref<Value *(IRBuilder<> &, Instruction &)> Rewrite) {
  bool Changed = false;
  for (Function &F : M)
    for (Instruction *I : to_vector(make_pointer_range(instructions(F)))) {
      IRBuilder<> B(I);
      Value *Result = Rewrite(B, *I);
      if (!Result)
        continue;
      if (!I->use_empty())
        I->replaceAllUsesWith(Result);
      I->eraseFromParent();
      Changed = true;
    }
  return Changed;
}

BasicBlock::iterator spirv::gatherStackSlots(Function &F) {
  BasicBlock &Entry = F.getEntryBlock();
  BasicBlock::iterator Rest = Entry.getFirstNonPHIOrDbgOrAlloca();
  for (Instruction &I : make_early_inc_range(make_range(Rest, Entry.end())))
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
      Slot->moveBefore(Rest);
  return Rest;
}

bool spirv::isLegalScalar(const Type *T, Drivers For) {
  if (T->isIntegerTy())
    return is_contained({1U, 8U, 16U, 32U, 64U}, T->getIntegerBitWidth());
  if (T->isPointerTy())
    return T->getPointerAddressSpace() <= GenericAddressSpace;
  return T->isFloatTy() || T->isDoubleTy() ||
         (T->isHalfTy() && For == Drivers::IntelGPU);
}

void spirv::giveUp(Instruction &At, const Twine &What) {
  Function &F = *At.getFunction();
  if (F.hasFnAttribute(ObstacleName))
    return;
  const std::string Line = sourceLineOf(At);
  F.addFnAttr(ObstacleName, (Line + (Line.empty() ? "" : ": ") +
                             "SPIR-V cannot express " + What)
                                .str());
}

StringRef spirv::obstacleIn(const Function &F) {
  return F.getFnAttribute(ObstacleName).getValueAsString();
}

static std::string mangle(const Type *T, const Type *Pointee) {
  if (T->isPointerTy()) {
    unsigned Space = T->getPointerAddressSpace();
    return (Space ? "PU3AS" + utostr(Space) : "P") + mangle(Pointee, nullptr);
  }
  if (T->isFloatingPointTy())
    return T->isDoubleTy() ? "d" : T->isFloatTy() ? "f" : "Dh";
  return {"b??csil"[Log2_32(T->getIntegerBitWidth())]};
}

CallInst *spirv::callSPIRV(IRBuilderBase &B, const Twine &Name, Type *Result,
                           ArrayRef<Value *> Arguments, Type *Pointee) {
  std::string Plain = (BuiltinPrefix + Name).str();
  std::string Symbol = "_Z" + utostr(Plain.size()) + Plain;
  bool IsVariadic = StringRef(Plain).ends_with("printf");
  SmallVector<Type *, 6> Types;
  for (Value *Argument : IsVariadic ? Arguments.take_front() : Arguments) {
    Types.push_back(Argument->getType());
    Symbol += mangle(Argument->getType(), Pointee);
  }
  Symbol += IsVariadic ? "z" : Arguments.empty() ? "v" : "";
  FunctionCallee Callee = B.GetInsertBlock()->getModule()->getOrInsertFunction(
      Symbol, FunctionType::get(Result, Types, IsVariadic));
  cast<Function>(Callee.getCallee())->setCallingConv(CallingConv::SPIR_FUNC);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(CallingConv::SPIR_FUNC);
  return Call;
}

CallInst *spirv::callPureSPIRV(IRBuilderBase &B, const Twine &Name,
                               Type *Result, ArrayRef<Value *> Arguments) {
  CallInst *Call = callSPIRV(B, Name, Result, Arguments);
  Call->setDoesNotAccessMemory();
  Call->addFnAttr(Attribute::WillReturn);
  Call->setDoesNotThrow();
  return Call;
}

static bool isBuiltinCall(const Value *V) {
  const auto *Call = dyn_cast<CallInst>(V);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && Callee->getName().contains(BuiltinPrefix);
}

static std::string describeCall(const CallInst &Call) {
  if (Call.isInlineAsm())
    return "inline assembly";
  const Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return "an indirect call";
  if (isa<MemCpyInst>(Call) || isBuiltinCall(&Call) ||
      (!Callee->isDeclaration() && !Callee->isVarArg()))
    return {};
  return "a call of '" + demangle(Callee->getName()) + "'";
}

/// What is wrong with \p I, if anything.
static std::string describe(const Instruction &I, spirv::Drivers For) {
  // A ballot is the one vector.
  if (isBuiltinCall(&I) ||
      (isa<ExtractElementInst>(I) && isBuiltinCall(I.getOperand(0))))
    return {};
  if (const auto *Call = dyn_cast<CallInst>(&I))
    if (std::string Problem = describeCall(*Call); !Problem.empty())
      return Problem;

  SmallVector<Type *, 4> Types = {I.getType()};
  for (const Value *Operand : I.operands()) {
    Types.push_back(Operand->getType());
    const auto *Variable = dyn_cast<GlobalVariable>(Operand);
    if (Variable && Variable->isDeclaration())
      return "the undefined variable '" + demangle(Variable->getName()) + "'";
  }
  for (Type *T : Types)
    if (!spirv::isLegalScalar(T, For) && !T->isVoidTy() && !T->isLabelTy()) {
      std::string Text = "a value of type ";
      raw_string_ostream(Text) << *T;
      return Text;
    }

  if (const auto *Slot = dyn_cast<AllocaInst>(&I))
    return Slot->isStaticAlloca() ? "" : "a stack allocation of unknown size";
  if (isa<BinaryOperator, UnaryOperator, CastInst, CmpInst, SelectInst, PHINode,
          LoadInst, StoreInst, GetElementPtrInst, CallInst, BranchInst,
          ReturnInst>(I))
    return {};
  return std::string("the instruction '") + I.getOpcodeName() + "'";
}

/// The attributes that are left are old enough for any translator to read.
static void dropAttributes(Function &F) {
  AttributeList Old = F.getAttributes();
  F.setAttributes({});
  for (Attribute Kept : Old.getFnAttrs())
    if (Kept.isStringAttribute() ? Kept.getKindAsString().starts_with("scythe")
                                 : Kept.hasAttribute(Attribute::NoInline))
      F.addFnAttr(Kept);
  if (!isKernel(F))
    return;
  for (Argument &Parameter : F.args())
    for (Attribute Kept : Old.getParamAttrs(Parameter.getArgNo()))
      if (Kept.isStringAttribute() ||
          is_contained({Attribute::ByVal, Attribute::Alignment,
                        Attribute::NoAlias, Attribute::ReadOnly},
                       Kept.getKindAsEnum()))
        Parameter.addAttr(Kept);
}

void spirv::restrictToSubset(Module &M, Drivers For) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (std::string Problem = describe(I, For); !Problem.empty())
        giveUp(I, Problem);

  StripDebugInfo(M);
  for (NamedMDNode &Node : make_early_inc_range(M.named_metadata()))
    Node.eraseFromParent();
  for (Function &F : M) {
    dropAttributes(F);
    F.setVisibility(GlobalValue::DefaultVisibility);
    // Writers take a function with a familiar name for a builtin.
    if (F.hasLocalLinkage())
      F.setName("function");
    for (Instruction &I : instructions(F)) {
      I.dropUnknownNonDebugMetadata();
      if (auto *Call = dyn_cast<CallInst>(&I)) {
        Call->setTailCallKind(CallInst::TCK_None);
        if (!isa<MemCpyInst>(Call))
          Call->setAttributes({});
      }
    }
  }
}
