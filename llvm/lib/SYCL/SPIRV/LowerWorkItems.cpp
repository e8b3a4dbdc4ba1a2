//===- LowerWorkItems.cpp - Ids, barriers and sub-groups ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The runtime never gives the driver a global offset, and rounds a plain range
/// up to whole groups. So the offset and that range's size are hidden
/// arguments.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

/// What ported CUDA code assumes. The runtime rewrites it for a device that
/// lacks this size.
static constexpr unsigned DefaultSubGroupSize = 32;

static Value *readVariable(IRBuilder<> &B, StringRef Name, Type *Result,
                           ArrayRef<Value *> Dimension = {}) {
  CallInst *Call = callSPIRV(B, "BuiltIn" + Name, Result, Dimension);
  Call->setDoesNotAccessMemory();
  Call->addFnAttr(Attribute::WillReturn);
  Call->setDoesNotThrow();
  return Call;
}

static Value *readSize(IRBuilder<> &B, StringRef Name, unsigned Dimension) {
  return readVariable(B, Name, B.getInt64Ty(), B.getInt32(Dimension));
}

static Value *lowerIndex(IRBuilder<> &B, Builtin Id, unsigned Dimension,
                         const KernelInfo &Info) {
  bool IsUsed =
      Dimension < Info.Dimensions && Info.Kind != LaunchKind::__single_task;
  if (!IsUsed)
    return B.getInt64(is_contained(
        {Builtin::GlobalSize, Builtin::LocalSize, Builtin::GroupCount}, Id));
  switch (Id) {
  case Builtin::GlobalId: {
    Value *Index = readSize(B, "GlobalInvocationId", Dimension);
    return B.CreateAdd(
        Index, readHiddenArgument(B, image::Source::GlobalOffset, Dimension));
  }
  case Builtin::GlobalOffset:
    return readHiddenArgument(B, image::Source::GlobalOffset, Dimension);
  case Builtin::GlobalSize:
    return Info.Kind == LaunchKind::__range
               ? readHiddenArgument(B, image::Source::GlobalSize, Dimension)
               : readSize(B, "GlobalSize", Dimension);
  case Builtin::LocalId:
    return readSize(B, "LocalInvocationId", Dimension);
  case Builtin::LocalSize:
    return readSize(B, "WorkgroupSize", Dimension);
  case Builtin::GroupId:
    return readSize(B, "WorkgroupId", Dimension);
  default:
    return readSize(B, "NumWorkgroups", Dimension);
  }
}

static Value *lowerBallot(IRBuilder<> &B, Value *Group, Value *Vote) {
  Value *Words =
      callSPIRV(B, "GroupNonUniformBallot",
                FixedVectorType::get(B.getInt32Ty(), 4), {Group, Vote});
  auto Word = [&](uint64_t Index) {
    return B.CreateZExt(B.CreateExtractElement(Words, B.getInt32(Index)),
                        B.getInt64Ty());
  };
  Value *Low = Word(0);
  return B.CreateOr(B.CreateShl(Word(1), 32), Low);
}

static Value *lowerBuiltin(IRBuilder<> &B, Builtin Id, CallInst &Call,
                           const KernelInfo &Info) {
  Value *Group = B.getInt32(unsigned(
      Id == Builtin::WorkGroupBarrier ? Scope::Workgroup : Scope::Subgroup));
  switch (Id) {
  case Builtin::GlobalId:
  case Builtin::GlobalSize:
  case Builtin::GlobalOffset:
  case Builtin::LocalId:
  case Builtin::LocalSize:
  case Builtin::GroupId:
  case Builtin::GroupCount:
    return selectDimension(B, Call.getArgOperand(0), [&](unsigned Dimension) {
      return lowerIndex(B, Id, Dimension, Info);
    });
  case Builtin::SubGroupMaxSize:
    return readVariable(B, "SubgroupMaxSize", Call.getType());
  case Builtin::SubGroupId:
    return readVariable(B, "SubgroupId", Call.getType());
  case Builtin::SubGroupLocalId:
    return readVariable(B, "SubgroupLocalInvocationId", Call.getType());
  case Builtin::WorkGroupBarrier:
  case Builtin::SubGroupBarrier:
    return callSPIRV(
        B, "ControlBarrier", B.getVoidTy(),
        {Group, Group, B.getInt32(SequentiallyConsistent | AllMemory)});
  case Builtin::SubGroupShuffle32:
  case Builtin::SubGroupShuffle64: {
    // A driver may use the lane as an index into memory.
    Value *Size = readVariable(B, "SubgroupSize", B.getInt32Ty());
    Value *Lane = Call.getArgOperand(1);
    Lane = B.CreateSelect(B.CreateICmpULT(Lane, Size), Lane, B.getInt32(0));
    return callSPIRV(B, "GroupNonUniformShuffle", Call.getType(),
                     {Group, Call.getArgOperand(0), Lane});
  }
  case Builtin::SubGroupBallot:
    return lowerBallot(B, Group, Call.getArgOperand(0));
  default:
    return nullptr;
  }
}

static void guardRange(Function &Kernel, unsigned Dimensions) {
  BasicBlock &Entry = Kernel.getEntryBlock();
  IRBuilder<> B(&Entry, Entry.getFirstNonPHIOrDbgOrAlloca());
  for (Instruction &I :
       make_early_inc_range(make_range(B.GetInsertPoint(), Entry.end())))
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca())
      Slot->moveBefore(B.GetInsertPoint());
  Value *Outside = B.getFalse();
  for (unsigned Dimension : seq(Dimensions)) {
    Value *Index = readSize(B, "GlobalInvocationId", Dimension);
    Value *Size = readHiddenArgument(B, image::Source::GlobalSize, Dimension);
    Outside = B.CreateOr(B.CreateICmpUGE(Index, Size), Outside);
  }
  Instruction *End = SplitBlockAndInsertIfThen(Outside, B.GetInsertPoint(),
                                               /*Unreachable=*/true);
  ReplaceInstWithInst(End, ReturnInst::Create(Kernel.getContext()));
}

static void requireSizes(Function &Kernel, const KernelInfo &Info) {
  auto Attach = [&](StringRef Name, ArrayRef<uint32_t> Sizes) {
    SmallVector<Metadata *, 3> Numbers;
    for (uint32_t Size : Sizes)
      Numbers.push_back(ConstantAsMetadata::get(
          ConstantInt::get(Type::getInt32Ty(Kernel.getContext()), Size)));
    Kernel.setMetadata(Name, MDNode::get(Kernel.getContext(), Numbers));
  };
  if (auto [X, Y, Z] = Info.RequiredGroupSize;
      X && Info.Kind == LaunchKind::__nd_range)
    Attach("reqd_work_group_size", {X, std::max(Y, 1U), std::max(Z, 1U)});
  if (describeKernel(Kernel).Flags & image::UsesSubGroups)
    Attach("intel_reqd_sub_group_size", Info.RequiredSubGroupSize
                                            ? Info.RequiredSubGroupSize
                                            : DefaultSubGroupSize);
}

void spirv::lowerLocalMemory(Module &M) {
  lowerBuiltins(M, [](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Id != Builtin::LocalMemory)
      return nullptr;
    return B.CreateAddrSpaceCast(
        readHiddenArgument(B, image::Source::LocalMemory), Call.getType());
  });
}

void spirv::lowerWorkItems(Module &M) {
  DenseMap<Function *, KernelInfo> Infos;
  for (Function *Kernel : kernelsOf(M)) {
    Expected<KernelInfo> Info = KernelInfo::readFrom(*Kernel);
    if (!Info)
      return M.getContext().emitError(toString(Info.takeError()));
    if (Info->Kind == LaunchKind::__range)
      guardRange(*Kernel, Info->Dimensions);
    requireSizes(*Kernel, *Info);
    Infos[Kernel] = std::move(*Info);
  }
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) {
    return lowerBuiltin(B, Id, Call, Infos[Call.getFunction()]);
  });
}
