//===- LowerWorkItems.cpp - Work-items on a grid of threads ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The hardware counts in 32 bits, so everything but a global id is worked out
/// in 32 bits and then widened.
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "GPUTarget.h"

using namespace llvm;
using namespace llvm::scythe;
using image::Source;

namespace {

/// Emits the queries of one kernel.
class WorkItem {
public:
  WorkItem(IRBuilder<> &B, const GPUTarget &Target, const KernelInfo &Info,
           bool IdsFitInInt)
      : B(B), Target(Target), Info(Info), IdsFitInInt(IdsFitInInt) {}

  Value *lower(Builtin Id, CallInst &Call);

private:
  bool isUsed(unsigned Dimension) const {
    return Info.Kind != LaunchKind::__single_task &&
           Dimension < Info.Dimensions;
  }
  Value *widen(Value *V) {
    return B.CreateZExt(V, B.getInt64Ty(), "", /*IsNonNeg=*/true);
  }
  Value *add(Value *Left, Value *Right) {
    return B.CreateAdd(Left, Right, "", /*HasNUW=*/true, /*HasNSW=*/true);
  }
  Value *multiply(Value *Left, Value *Right) {
    return B.CreateMul(Left, Right, "", /*HasNUW=*/true, /*HasNSW=*/true);
  }
  /// Of the type that the job's promise allows.
  Value *asIndex(Value *V) {
    return B.CreateZExtOrTrunc(V, B.getIntNTy(IdsFitInInt ? 32 : 64));
  }

  Value *hidden(Source From, unsigned Dimension, unsigned IfUnused);
  Value *hidden32(Source From, unsigned Dimension, unsigned IfUnused) {
    return B.CreateTrunc(hidden(From, Dimension, IfUnused), B.getInt32Ty());
  }
  Value *localId(unsigned Dimension);
  Value *localSize(unsigned Dimension);
  Value *groupId(unsigned Dimension);
  Value *positionInRange(unsigned Dimension);
  Value *linearLocalId();
  Value *query(Builtin Id, unsigned Dimension);
  Value *localMemory();
  Value *shuffleHalves(Value *Whole, Value *Lane);

  IRBuilder<> &B;
  const GPUTarget &Target;
  const KernelInfo &Info;
  const bool IdsFitInInt;
};

} // namespace

Value *WorkItem::hidden(Source From, unsigned Dimension, unsigned IfUnused) {
  return isUsed(Dimension) ? readHiddenArgument(B, From, Dimension)
                           : B.getInt64(IfUnused);
}

Value *WorkItem::localId(unsigned Dimension) {
  return isUsed(Dimension) ? Target.read(B, GridRegister::LocalId, Dimension)
                           : B.getInt32(0);
}

Value *WorkItem::localSize(unsigned Dimension) {
  if (!isUsed(Dimension))
    return B.getInt32(1);
  if (Info.Kind == LaunchKind::__nd_range && Info.knownGroupSize()[Dimension])
    return B.getInt32(Info.knownGroupSize()[Dimension]);
  return Target.read(B, GridRegister::LocalSize, Dimension);
}

Value *WorkItem::groupId(unsigned Dimension) {
  if (!isUsed(Dimension))
    return B.getInt32(0);
  Value *InLaunch = Target.read(B, GridRegister::GroupId, Dimension);
  if (!Target.needsGroupOffset(Dimension))
    return InLaunch;
  return add(InLaunch, hidden32(Source::GroupOffset, Dimension, 0));
}

/// The global id, less the global offset.
Value *WorkItem::positionInRange(unsigned Dimension) {
  // The last group of a plain range may reach past INT_MAX.
  Value *Group = asIndex(groupId(Dimension));
  Value *First = B.CreateNUWMul(Group, asIndex(localSize(Dimension)));
  return B.CreateNUWAdd(First, asIndex(localId(Dimension)));
}

Value *WorkItem::linearLocalId() {
  Value *Linear = localId(Info.Dimensions - 1);
  for (unsigned Dimension = Info.Dimensions - 1; Dimension--;) {
    Value *Earlier = multiply(Linear, localSize(Dimension));
    Linear = add(Earlier, localId(Dimension));
  }
  return Linear;
}

Value *WorkItem::query(Builtin Id, unsigned Dimension) {
  switch (Id) {
  case Builtin::GlobalId: {
    Value *Position = positionInRange(Dimension);
    Value *Offset = asIndex(hidden(Source::GlobalOffset, Dimension, 0));
    return IdsFitInInt ? add(Position, Offset) : B.CreateAdd(Position, Offset);
  }
  case Builtin::GlobalSize:
    return asIndex(hidden(Source::GlobalSize, Dimension, 1));
  case Builtin::GlobalOffset:
    return asIndex(hidden(Source::GlobalOffset, Dimension, 0));
  case Builtin::LocalId:
    return localId(Dimension);
  case Builtin::LocalSize:
    return localSize(Dimension);
  case Builtin::GroupId:
    return groupId(Dimension);
  default:
    return hidden32(Source::GroupCount, Dimension, 1);
  }
}

/// An array of no size stands for the local memory that a launch asks for.
Value *WorkItem::localMemory() {
  constexpr StringLiteral Name = "__scythe_local_accessors";
  Module &M = *B.GetInsertBlock()->getModule();
  GlobalVariable *Block = M.getGlobalVariable(Name);
  if (!Block) {
    Block = new GlobalVariable(
        M, ArrayType::get(B.getInt8Ty(), 0),
        /*isConstant=*/false, GlobalValue::ExternalLinkage, nullptr, Name,
        nullptr, GlobalValue::NotThreadLocal, LocalAddressSpace);
    Block->setAlignment(Align(128));
  }
  return B.CreateAddrSpaceCast(Block, B.getPtrTy());
}

Value *WorkItem::shuffleHalves(Value *Whole, Value *Lane) {
  auto *Pair = FixedVectorType::get(B.getInt32Ty(), 2);
  Value *Halves = B.CreateBitCast(Whole, Pair);
  for (uint64_t Half : {0, 1})
    Halves = B.CreateInsertElement(
        Halves,
        callBuiltin(B, Builtin::SubGroupShuffle32,
                    {B.CreateExtractElement(Halves, Half), Lane}),
        Half);
  return B.CreateBitCast(Halves, Whole->getType());
}

Value *WorkItem::lower(Builtin Id, CallInst &Call) {
  switch (Id) {
  case Builtin::GlobalId:
  case Builtin::GlobalSize:
  case Builtin::GlobalOffset:
  case Builtin::LocalId:
  case Builtin::LocalSize:
  case Builtin::GroupId:
  case Builtin::GroupCount:
    return selectDimension(B, Call.getArgOperand(0), [&](unsigned Dimension) {
      return widen(query(Id, Dimension));
    });
  case Builtin::SubGroupMaxSize:
    return B.getInt32(Target.subGroupSize());
  case Builtin::SubGroupId:
    return B.CreateLShr(linearLocalId(), Log2_32(Target.subGroupSize()));
  case Builtin::SubGroupLocalId:
    return B.CreateAnd(linearLocalId(), Target.subGroupSize() - 1);
  case Builtin::LocalMemory:
    return localMemory();
  case Builtin::SubGroupShuffle64:
    return shuffleHalves(Call.getArgOperand(0), Call.getArgOperand(1));
  default:
    return nullptr;
  }
}

void llvm::scythe::lowerWorkItems(Module &M, const GPUTarget &Target,
                                  bool IdsFitInInt, bool KeepRangeIds) {
  DenseMap<const Function *, KernelInfo> Infos;
  for (Function *Kernel : kernelsOf(M))
    Infos[Kernel] = cantFail(KernelInfo::readFrom(*Kernel));

  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Value *Lowered = Target.lower(B, Id, Call))
      return Lowered;
    auto Found = Infos.find(Call.getFunction());
    if (Found == Infos.end() || (KeepRangeIds && Id == Builtin::GlobalId &&
                                 Found->second.Kind == LaunchKind::__range))
      return nullptr;
    return WorkItem(B, Target, Found->second, IdsFitInInt).lower(Id, Call);
  });
}
