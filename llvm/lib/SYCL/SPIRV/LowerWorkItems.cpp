//===- LowerWorkItems.cpp - Ids and sizes ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The runtime never gives the driver a global offset, and rounds a plain range
/// up to whole groups. So the offset and that range's size are hidden
/// arguments. What depends on the image::IdKind is folded by the driver.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "scythe/group_sizes.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

unsigned spirv::subGroupSizeOf(const Function &Kernel) {
  const unsigned Required =
      cantFail(KernelInfo::readFrom(Kernel)).RequiredSubGroupSize;
  return Required ? Required : ::scythe::CompiledSubGroupSize;
}

static Value *readVariable(IRBuilder<> &B, StringRef Name, Type *Result,
                           ArrayRef<Value *> Dimension = {}) {
  return callPureSPIRV(B, "BuiltIn" + Name, Result, Dimension);
}

static Value *readSize(IRBuilder<> &B, StringRef Name, unsigned Dimension) {
  return readVariable(B, Name, B.getInt64Ty(), B.getInt32(Dimension));
}

Value *spirv::hasIds(IRBuilder<> &B, image::IdKind Kind) {
  Value *Chosen = callPureSPIRV(
      B, "SpecConstant", B.getInt32Ty(),
      {B.getInt32(0), B.getInt32(unsigned(image::IdKind::Narrow))});
  return B.CreateICmpEQ(Chosen, B.getInt32(unsigned(Kind)));
}

static Value *ifNarrow(IRBuilder<> &B, Value *Narrow, Value *Wide) {
  Narrow = B.CreateZExt(Narrow, B.getInt64Ty());
  return B.CreateSelect(hasIds(B, image::IdKind::Narrow), Narrow, Wide);
}

/// The global id, less the offset.
static Value *readPosition(IRBuilder<> &B, unsigned Dimension) {
  auto Compute = [&](Type *Index) {
    auto Read = [&](StringRef Name) {
      return B.CreateTrunc(readSize(B, Name, Dimension), Index);
    };
    Value *Group = Read("WorkgroupId");
    Value *First = B.CreateMul(Group, Read("WorkgroupSize"));
    return B.CreateAdd(First, Read("LocalInvocationId"));
  };
  Value *Wide = Compute(B.getInt64Ty());
  Value *Theirs = readSize(B, "GlobalInvocationId", Dimension);
  Wide = B.CreateSelect(hasIds(B, image::IdKind::FromDriver), Theirs, Wide);
  return ifNarrow(B, Compute(B.getInt32Ty()), Wide);
}

static Value *readRange(IRBuilder<> &B, unsigned Dimension) {
  Value *Size = readHiddenArgument(B, image::Source::GlobalSize, Dimension);
  return ifNarrow(B, B.CreateTrunc(Size, B.getInt32Ty()), Size);
}

namespace {

/// Reads the indices of one kernel.
class IndexSpace {
public:
  IndexSpace() = default;
  IndexSpace(const KernelInfo &Info, bool UsesSubGroups)
      : IsRange(Info.Kind == LaunchKind::__range),
        Dimensions(Info.Kind == LaunchKind::__single_task ? 0
                                                          : Info.Dimensions),
        HasFlatGroups(UsesSubGroups && Info.Kind == LaunchKind::__nd_range &&
                      Dimensions > 1) {}

  Value *read(IRBuilder<> &B, Builtin Id, unsigned Dimension) const;

private:
  Value *unflattenLocalId(IRBuilder<> &B, unsigned Dimension) const;

  bool IsRange = false;
  unsigned Dimensions = 0;
  /// Some drivers end a sub-group at the end of a row, so the runtime launches
  /// each group of a kernel that uses sub-groups as a single row.
  bool HasFlatGroups = false;
};

} // namespace

Value *IndexSpace::unflattenLocalId(IRBuilder<> &B, unsigned Dimension) const {
  auto SizeIn = [&](unsigned Index) {
    return B.CreateTrunc(read(B, Builtin::LocalSize, Index), B.getInt32Ty());
  };
  Value *Id =
      B.CreateTrunc(readSize(B, "LocalInvocationId", 0), B.getInt32Ty());
  for (unsigned Faster : seq(Dimension))
    Id = B.CreateUDiv(Id, SizeIn(Faster));
  if (Dimension + 1 < Dimensions)
    Id = B.CreateURem(Id, SizeIn(Dimension));
  return B.CreateZExt(Id, B.getInt64Ty());
}

Value *IndexSpace::read(IRBuilder<> &B, Builtin Id, unsigned Dimension) const {
  if (Dimension >= Dimensions)
    return B.getInt64(is_contained(
        {Builtin::GlobalSize, Builtin::LocalSize, Builtin::GroupCount}, Id));
  auto Combine = [&](Instruction::BinaryOps Opcode, Value *Left,
                     Builtin Right) {
    return B.CreateBinOp(Opcode, Left, read(B, Right, Dimension));
  };
  switch (Id) {
  case Builtin::GlobalId: {
    Value *Index = HasFlatGroups
                       ? Combine(Instruction::Add,
                                 Combine(Instruction::Mul,
                                         read(B, Builtin::GroupId, Dimension),
                                         Builtin::LocalSize),
                                 Builtin::LocalId)
                       : readPosition(B, Dimension);
    return Combine(Instruction::Add, Index, Builtin::GlobalOffset);
  }
  case Builtin::GlobalOffset: {
    Value *Offset =
        readHiddenArgument(B, image::Source::GlobalOffset, Dimension);
    return B.CreateSelect(hasIds(B, image::IdKind::Narrow), B.getInt64(0),
                          Offset);
  }
  case Builtin::GlobalSize:
    return IsRange || HasFlatGroups
               ? readRange(B, Dimension)
               : Combine(Instruction::Mul,
                         read(B, Builtin::GroupCount, Dimension),
                         Builtin::LocalSize);
  case Builtin::LocalId:
    return HasFlatGroups ? unflattenLocalId(B, Dimension)
                         : readSize(B, "LocalInvocationId", Dimension);
  case Builtin::LocalSize:
    return HasFlatGroups ? Combine(Instruction::UDiv,
                                   read(B, Builtin::GlobalSize, Dimension),
                                   Builtin::GroupCount)
                         : readSize(B, "WorkgroupSize", Dimension);
  case Builtin::GroupId:
    return readSize(B, "WorkgroupId", Dimension);
  default:
    return readSize(B, "NumWorkgroups", Dimension);
  }
}

static Value *lowerBuiltin(IRBuilder<> &B, Builtin Id, CallInst &Call,
                           const IndexSpace &Space, Drivers For) {
  switch (Id) {
  case Builtin::GlobalId:
  case Builtin::GlobalSize:
  case Builtin::GlobalOffset:
  case Builtin::LocalId:
  case Builtin::LocalSize:
  case Builtin::GroupId:
  case Builtin::GroupCount:
    return selectDimension(B, Call.getArgOperand(0), [&](unsigned Dimension) {
      return Space.read(B, Id, Dimension);
    });
  case Builtin::SubGroupMaxSize:
    // Other drivers may have only smaller ones.
    if (For == Drivers::IntelGPU)
      return B.getInt32(subGroupSizeOf(*Call.getFunction()));
    return readVariable(B, "SubgroupMaxSize", Call.getType());
  case Builtin::SubGroupId:
    return readVariable(B, "SubgroupId", Call.getType());
  case Builtin::SubGroupLocalId:
    return readVariable(B, "SubgroupLocalInvocationId", Call.getType());
  default:
    return nullptr;
  }
}

static void guardRange(Function &Kernel, unsigned Dimensions) {
  IRBuilder<> B(&Kernel.getEntryBlock(), gatherStackSlots(Kernel));
  Value *Outside = B.getFalse();
  for (unsigned Dimension : seq(Dimensions)) {
    Value *Index = readPosition(B, Dimension);
    Value *Size = readRange(B, Dimension);
    Outside = B.CreateOr(B.CreateICmpUGE(Index, Size), Outside);
  }
  Instruction *End = SplitBlockAndInsertIfThen(Outside, B.GetInsertPoint(),
                                               /*Unreachable=*/true);
  ReplaceInstWithInst(End, ReturnInst::Create(Kernel.getContext()));
}

static void requireSizes(Function &Kernel, const KernelInfo &Info,
                         bool UsesSubGroups, Drivers For) {
  auto Attach = [&](StringRef Name, ArrayRef<uint32_t> Sizes) {
    SmallVector<Metadata *, 3> Numbers;
    for (uint32_t Size : Sizes)
      Numbers.push_back(ConstantAsMetadata::get(
          ConstantInt::get(Type::getInt32Ty(Kernel.getContext()), Size)));
    Kernel.setMetadata(Name, MDNode::get(Kernel.getContext(), Numbers));
  };
  if (auto [X, Y, Z] = Info.knownGroupSize();
      X && Info.Kind == LaunchKind::__nd_range) {
    Y = std::max(Y, 1U), Z = std::max(Z, 1U);
    Attach("reqd_work_group_size",
           UsesSubGroups ? std::array{X * Y * Z, 1U, 1U} : std::array{X, Y, Z});
  }
  // A scalar kernel emulates its sub-groups. On Intel's GPUs the size also
  // decides how many registers a work-item has.
  if ((UsesSubGroups && !Kernel.hasMetadata(ScalarHint)) ||
      (Info.RequiredSubGroupSize && For == Drivers::IntelGPU))
    Attach("intel_reqd_sub_group_size", subGroupSizeOf(Kernel));
}

Value *spirv::opaqueZero(IRBuilder<> &B) {
  return B.CreateLShr(readSize(B, "LocalInvocationId", 0), 20);
}

EmulatedSubGroup spirv::emulatedSubGroup(IRBuilder<> &B) {
  // The group is a single row, as the kernel uses sub-groups.
  Value *Size = B.getInt64(subGroupSizeOf(*B.GetInsertBlock()->getParent()));
  Value *Id = readSize(B, "LocalInvocationId", 0);
  Value *Self = B.CreateURem(Id, Size), *First = B.CreateSub(Id, Self);
  Value *Left = B.CreateSub(readSize(B, "WorkgroupSize", 0), First);
  return {Self, First, B.CreateBinaryIntrinsic(Intrinsic::umin, Left, Size)};
}

void spirv::emulateSubGroupQueries(Function &Kernel) {
  for (Instruction &I : make_early_inc_range(instructions(Kernel))) {
    const std::optional<Builtin> Id = builtinOf(I);
    if (Id != Builtin::SubGroupMaxSize && Id != Builtin::SubGroupId &&
        Id != Builtin::SubGroupLocalId)
      continue;
    IRBuilder<> B(&I);
    Value *Answer = B.getInt32(subGroupSizeOf(Kernel));
    if (Id != Builtin::SubGroupMaxSize)
      Answer = B.CreateBinOp(
          Id == Builtin::SubGroupId ? Instruction::UDiv : Instruction::URem,
          B.CreateTrunc(readSize(B, "LocalInvocationId", 0), I.getType()),
          Answer);
    I.replaceAllUsesWith(Answer);
    I.eraseFromParent();
  }
}

void spirv::lowerLocalMemory(Module &M) {
  lowerBuiltins(M, [](IRBuilder<> &B, Builtin Id, CallInst &Call) -> Value * {
    if (Id != Builtin::LocalMemory)
      return nullptr;
    return B.CreateAddrSpaceCast(
        readHiddenArgument(B, image::Source::LocalMemory), Call.getType());
  });
}

void spirv::lowerWorkItems(Module &M, Drivers For) {
  DenseMap<Function *, IndexSpace> Spaces;
  for (Function *Kernel : kernelsOf(M)) {
    Expected<KernelInfo> Info = KernelInfo::readFrom(*Kernel);
    if (!Info)
      return M.getContext().emitError(toString(Info.takeError()));
    if (Info->Kind == LaunchKind::__range)
      guardRange(*Kernel, Info->Dimensions);
    bool UsesSubGroups = describeKernel(*Kernel).Flags & image::UsesSubGroups;
    requireSizes(*Kernel, *Info, UsesSubGroups, For);
    Spaces[Kernel] = IndexSpace(*Info, UsesSubGroups);
  }
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) {
    return lowerBuiltin(B, Id, Call, Spaces[Call.getFunction()], For);
  });
}
