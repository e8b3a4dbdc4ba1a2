//===- LowerGroupFunctions.cpp - Barriers, shuffles and reductions --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The standard sub-group functions came with SPIR-V 1.3. Intel's own, and the
/// reductions and scans, need only 1.0.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;
using namespace llvm::PatternMatch;
using namespace __scythe;

static Value *constantFor(IRBuilder<> &B, Scope Group) {
  return B.getInt32(unsigned(Group));
}

/// The last sub-group may be short, which not every driver admits.
static Value *countLanes(IRBuilder<> &B) {
  Value *Most = callBuiltin(B, Builtin::SubGroupMaxSize);
  Value *Before = B.CreateMul(callBuiltin(B, Builtin::SubGroupId), Most);
  Value *Items =
      callPureSPIRV(B, "BuiltInWorkgroupSize", B.getInt64Ty(), B.getInt32(0));
  Value *Left = B.CreateSub(B.CreateTrunc(Items, B.getInt32Ty()), Before);
  return B.CreateSelect(B.CreateICmpULT(Left, Most), Left, Most);
}

/// No sub-group has more lanes than the first word has bits.
static Value *lowerBallot(IRBuilder<> &B, Value *Vote) {
  Value *Words = callSPIRV(B, "GroupNonUniformBallot",
                           FixedVectorType::get(B.getInt32Ty(), 4),
                           {constantFor(B, Scope::Subgroup), Vote});
  Value *Votes = B.CreateExtractElement(Words, B.getInt32(0));
  Value *Present =
      B.CreateLShr(B.getInt32(~0U), B.CreateSub(B.getInt32(32), countLanes(B)));
  return B.CreateZExt(B.CreateAnd(Votes, Present), B.getInt64Ty());
}

static Value *lowerIntelBallot(IRBuilder<> &B, CallInst &Call) {
  Value *Group = constantFor(B, Scope::Subgroup), *Vote = Call.getArgOperand(0);
  if (all_of(Call.users(), [](User *U) {
        CmpPredicate Test;
        return match(U, m_ICmp(Test, m_Value(), m_Zero())) &&
               ICmpInst::isEquality(Test);
      }))
    return B.CreateZExt(callSPIRV(B, "GroupAny", B.getInt1Ty(), {Group, Vote}),
                        B.getInt64Ty());
  Value *Own = B.CreateZExt(Vote, B.getInt32Ty());
  Own = B.CreateShl(Own, callBuiltin(B, Builtin::SubGroupLocalId));
  Value *Reduce = B.getInt32(unsigned(__group_result::__reduce));
  return B.CreateZExt(
      callSPIRV(B, "GroupIAdd", B.getInt32Ty(), {Group, Reduce, Own}),
      B.getInt64Ty());
}

/// A shuffle by a distance that is the same for all needs no table of lanes.
static Value *lowerIntelShuffle(IRBuilder<> &B, Value *Own, Value *Lane) {
  const unsigned Mask = subGroupSizeOf(*B.GetInsertBlock()->getParent()) - 1;
  Value *Sum = Lane;
  match(Lane, m_Trunc(m_Value(Sum)));
  Instruction *Self;
  Value *Distance;
  if (match(Sum, m_Add(m_ZExtOrSelf(m_Instruction(Self)), m_Value(Distance))) &&
      builtinOf(*Self) == Builtin::SubGroupLocalId) {
    Distance = B.CreateAnd(B.CreateTrunc(Distance, Lane->getType()), Mask);
    return callSPIRV(B, "SubgroupShuffleDownINTEL", Own->getType(),
                     {Own, Own, Distance});
  }
  return callSPIRV(B, "SubgroupShuffleINTEL", Own->getType(),
                   {Own, B.CreateAnd(Lane, Mask)});
}

/// A driver may use the lane as an index into memory or registers.
static Value *lowerShuffle(IRBuilder<> &B, CallInst &Call, Drivers For) {
  Value *Own = Call.getArgOperand(0), *Lane = Call.getArgOperand(1);
  if (For == Drivers::IntelGPU)
    return lowerIntelShuffle(B, Own, Lane);
  Lane =
      B.CreateSelect(B.CreateICmpULT(Lane, countLanes(B)), Lane, B.getInt32(0));
  return callSPIRV(B, "GroupNonUniformShuffle", Call.getType(),
                   {constantFor(B, Scope::Subgroup), Own, Lane});
}

static Value *lowerCombine(IRBuilder<> &B, CallInst &Call) {
  auto Setting = [&](unsigned Index) {
    return cast<ConstantInt>(Call.getArgOperand(Index))->getZExtValue();
  };
  const unsigned Width = 8 * Setting(1);
  const auto Kind = __number_kind(Setting(2));
  const bool IsWhole =
      __instructions(Setting(3)) == __instructions::__work_group;
  const auto Operator = __group_operator(Setting(5));

  Type *Bits = B.getIntNTy(Width), *Number = Bits;
  StringRef Prefix = Operator == __group_operator::__add       ? "I"
                     : Kind == __number_kind::__signed_integer ? "S"
                                                               : "U";
  if (Kind == __number_kind::__floating_point) {
    Number = Width == 32 ? B.getFloatTy() : B.getDoubleTy();
    Prefix = "F";
  }
  Value *Own =
      B.CreateBitCast(B.CreateTrunc(Call.getArgOperand(0), Bits), Number);
  Value *Result =
      callSPIRV(B,
                "Group" + Prefix +
                    (Operator == __group_operator::__add   ? "Add"
                     : Operator == __group_operator::__min ? "Min"
                                                           : "Max"),
                Number,
                {constantFor(B, IsWhole ? Scope::Workgroup : Scope::Subgroup),
                 Call.getArgOperand(4), Own});
  return B.CreateZExt(B.CreateBitCast(Result, Bits), Call.getType());
}

void spirv::lowerGroupFunctions(Module &M, Drivers For) {
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    switch (Id) {
    case Builtin::WorkGroupBarrier:
    case Builtin::SubGroupBarrier:
    case Builtin::SubGroupOrder: {
      Value *Group =
          constantFor(B, Id == Builtin::WorkGroupBarrier ? Scope::Workgroup
                                                         : Scope::Subgroup);
      return callSPIRV(
          B, "ControlBarrier", B.getVoidTy(),
          {Group, Group, B.getInt32(SequentiallyConsistent | AllMemory)});
    }
    case Builtin::SubGroupShuffle32:
    case Builtin::SubGroupShuffle64:
      return lowerShuffle(B, Call, For);
    case Builtin::SubGroupBallot:
      return For == Drivers::IntelGPU ? lowerIntelBallot(B, Call)
                                      : lowerBallot(B, Call.getArgOperand(0));
    case Builtin::GroupCombine:
      return lowerCombine(B, Call);
    default:
      return nullptr;
    }
  });
}
