//===- Builtins.cpp - The calls that each target lowers -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Builtins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {
struct BuiltinEntry {
  StringLiteral Name, Signature;
  BuiltinKind Kind;
};
} // namespace

static constexpr BuiltinEntry Table[] = {
#define SCYTHE_BUILTIN(Id, Name, Signature, Kind)                              \
  {Name, Signature, BuiltinKind::Kind},
#include "llvm/SYCL/Builtins.def"
};

std::optional<Builtin> llvm::scythe::builtinOf(const Function &F) {
  StringRef Symbol = F.getName();
  if (!F.isDeclaration() || !Symbol.consume_front(BuiltinSymbolPrefix))
    return std::nullopt;
  for (auto [Index, Entry] : enumerate(Table))
    if (Entry.Name == Symbol && Entry.Kind != BuiltinKind::Mark)
      return Builtin(Index);
  return std::nullopt;
}

std::optional<Builtin> llvm::scythe::builtinOf(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee ? builtinOf(*Callee) : std::nullopt;
}

BuiltinKind llvm::scythe::kindOf(Builtin Id) {
  return Table[unsigned(Id)].Kind;
}

Function *llvm::scythe::declarationOf(const Module &M, Builtin Id) {
  return M.getFunction((BuiltinSymbolPrefix + Table[unsigned(Id)].Name).str());
}

bool llvm::scythe::isCollective(const Instruction &I) {
  const std::optional<Builtin> Id = builtinOf(I);
  return Id && kindOf(*Id) == BuiltinKind::Collective;
}

unsigned llvm::scythe::genericAddressSpace(const Module &M) {
  return M.getTargetTriple().isSPIROrSPIRV() ? 4 : 0;
}

static Type *typeOf(char Letter, IRBuilderBase &B, const Module &M) {
  switch (Letter) {
  case 'b':
    return B.getInt1Ty();
  case 'i':
    return B.getInt32Ty();
  case 'l':
    return B.getInt64Ty();
  case 'f':
    return B.getFloatTy();
  case 'd':
    return B.getDoubleTy();
  case 'p':
    return B.getPtrTy(genericAddressSpace(M));
  case 'g':
    return B.getPtrTy(GlobalAddressSpace);
  case 's':
    return B.getPtrTy(LocalAddressSpace);
  default:
    return B.getVoidTy();
  }
}

static Function *declare(IRBuilderBase &B, const BuiltinEntry &Entry) {
  Module &M = *B.GetInsertBlock()->getModule();
  std::string Name = (BuiltinSymbolPrefix + Entry.Name).str();
  if (Function *Declared = M.getFunction(Name))
    return Declared;
  SmallVector<Type *, 4> Types;
  for (char Letter : Entry.Signature)
    Types.push_back(typeOf(Letter, B, M));
  Function *F = Function::Create(
      FunctionType::get(Types[0], ArrayRef(Types).drop_front(), false),
      GlobalValue::ExternalLinkage, Name, M);
  F->setDoesNotThrow();
  if (Entry.Kind == BuiltinKind::Collective) {
    F->setConvergent();
  } else if (Entry.Kind == BuiltinKind::Fault) {
    F->setDoesNotReturn();
    F->addFnAttr(Attribute::Cold);
  } else if (Entry.Kind != BuiltinKind::Mark) {
    F->setDoesNotAccessMemory();
    F->setWillReturn();
    F->setSpeculatable();
  }
  return F;
}

CallInst *llvm::scythe::callBuiltin(IRBuilderBase &B, Builtin Id,
                                    ArrayRef<Value *> Arguments) {
  Function *Callee = declare(B, Table[unsigned(Id)]);
  CallInst *Call = B.CreateCall(Callee, Arguments);
  Call->setCallingConv(Callee->getCallingConv());
  return Call;
}

void llvm::scythe::lowerBuiltins(Module &M, BuiltinLowering Lower) {
  SmallPtrSet<CallInst *, 32> Declined;
  for (bool Changed = true; std::exchange(Changed, false);) {
    for (Function &F : M) {
      std::optional<Builtin> Id = builtinOf(F);
      if (!Id)
        continue;
      for (User *U : to_vector(F.users())) {
        auto *Call = dyn_cast<CallInst>(U);
        if (!Call || Declined.contains(Call))
          continue;
        IRBuilder<> B(Call);
        if (isa<FPMathOperator>(Call))
          B.setFastMathFlags(Call->getFastMathFlags());
        Value *Result = Lower(B, *Id, *Call);
        if (!Result) {
          Declined.insert(Call);
          continue;
        }
        if (!Call->use_empty())
          Call->replaceAllUsesWith(Result);
        Call->eraseFromParent();
        Changed = true;
      }
    }
  }
  for (Function &F : make_early_inc_range(M))
    if (F.use_empty() && builtinOf(F))
      F.eraseFromParent();
}

Value *llvm::scythe::withHostILogbOfNaN(IRBuilderBase &B, Value *X,
                                        Value *Exponent) {
  return B.CreateSelect(B.CreateFCmpUNO(X, X), B.getInt32(1U << 31), Exponent);
}

Value *llvm::scythe::selectDimension(IRBuilderBase &B, Value *Dimension,
                                     function_ref<Value *(unsigned)> ValueIn) {
  if (auto *Known = dyn_cast<ConstantInt>(stripCopies(Dimension)))
    return ValueIn(Known->getLimitedValue(2));
  Value *Result = ValueIn(0);
  for (unsigned Index : {1, 2}) {
    Value *Matches = B.CreateICmpEQ(
        Dimension, ConstantInt::get(Dimension->getType(), Index));
    Result = B.CreateSelect(Matches, ValueIn(Index), Result);
  }
  return Result;
}

Value *llvm::scythe::readHiddenArgument(IRBuilderBase &B, image::Source From,
                                        unsigned Index) {
  Builtin Id = Builtin::HiddenSize;
  if (From == image::Source::LocalMemory)
    Id = Builtin::HiddenLocal;
  else if (From == image::Source::FaultRecord ||
           From == image::Source::DeviceGlobals)
    Id = Builtin::HiddenGlobal;
  CallInst *Call =
      callBuiltin(B, Id, {B.getInt32(unsigned(From)), B.getInt32(Index)});
  // Merged with another, the call would no longer have constant arguments.
  Call->addFnAttr(Attribute::NoMerge);
  return Call;
}

std::optional<image::Argument>
llvm::scythe::hiddenArgumentOf(const Instruction &I) {
  std::optional<Builtin> Id = builtinOf(I);
  if (Id != Builtin::HiddenSize && Id != Builtin::HiddenGlobal &&
      Id != Builtin::HiddenLocal)
    return std::nullopt;
  auto Operand = [&](unsigned Index) -> uint32_t {
    return cast<ConstantInt>(I.getOperand(Index))->getZExtValue();
  };
  return image::Argument{image::Source(Operand(0)), Operand(1)};
}

/// The one value that is ever put in \p Slot, if its address goes nowhere.
static Value *onlyStoredValue(AllocaInst &Slot) {
  Value *Stored = nullptr;
  SmallVector<Value *, 4> Addresses = {&Slot};
  while (!Addresses.empty()) {
    Value *Address = Addresses.pop_back_val();
    for (User *U : Address->users()) {
      auto *Store = dyn_cast<StoreInst>(U);
      if (isa<AddrSpaceCastInst>(U))
        Addresses.push_back(U);
      else if (Store && !Stored && Store->getValueOperand() != Address)
        Stored = Store->getValueOperand();
      else if (!isa<LoadInst, LifetimeIntrinsic>(U))
        return nullptr;
    }
  }
  return Stored;
}

Value *llvm::scythe::stripCopies(Value *V) {
  for (SmallPtrSet<Value *, 4> Seen; Seen.insert(V).second;) {
    V = V->stripPointerCasts();
    auto *Load = dyn_cast<LoadInst>(V);
    if (!Load)
      break;
    auto *Slot =
        dyn_cast<AllocaInst>(Load->getPointerOperand()->stripPointerCasts());
    Value *Stored = Slot ? onlyStoredValue(*Slot) : nullptr;
    if (Stored && Stored->getType() == V->getType())
      V = Stored;
  }
  return V;
}

std::optional<StringRef> llvm::scythe::literalOf(Value *V) {
  StringRef Text;
  if (getConstantStringInfo(stripCopies(V), Text))
    return Text;
  return std::nullopt;
}

void llvm::scythe::emitExplainedFault(IRBuilderBase &B, const Twine &Text) {
  const Module &M = *B.GetInsertBlock()->getModule();
  Value *Literal = B.CreateGlobalString(Text.str(), ".str", GlobalAddressSpace);
  callBuiltin(
      B, Builtin::ExplainedFault,
      B.CreateAddrSpaceCast(Literal, B.getPtrTy(genericAddressSpace(M))));
  B.CreateUnreachable();
}
