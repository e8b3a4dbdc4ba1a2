//===- LowerHierarchy.cpp - The two forms of a hierarchical kernel --------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A copy of each hierarchical kernel is given real work-items. If that fails,
/// or does not fit the target, the original stays: one work-item runs each
/// group, and loops over the others.
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "Hierarchy.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::hierarchy;

static cl::opt<bool>
    GivesWorkItems("scythe-hierarchical-work-items", cl::init(true),
                   cl::desc("Run hierarchical kernels with real work-items"));

/// KernelInfo's attribute. Its value says why a kernel keeps one work-item.
static constexpr StringLiteral Hierarchical = "scythe-hierarchical";

namespace {
/// What any device of a target has room for.
struct Room {
  uint64_t LocalBytes, PrivateBytesPerItem;
};
} // namespace

static Room roomOn(image::Target Kind) {
  switch (Kind) {
  case image::Target::NVPTX:
    return {48 << 10, UINT64_MAX};
  case image::Target::AMDGCN:
    return {64 << 10, UINT64_MAX};
  case image::Target::NativeCPU:
    return {512 << 10, 256 << 10};
  case image::Target::SPIRV:
    break;
  }
  // A CPU driver keeps the private memory of a whole group on one stack.
  return {32 << 10, 4 << 10};
}

static uint64_t stackBytesOf(const Function &F,
                             SmallPtrSetImpl<const Function *> &Counted) {
  if (!Counted.insert(&F).second)
    return 0;
  uint64_t Bytes = 0;
  for (const Instruction &I : instructions(F))
    if (const auto *Slot = dyn_cast<AllocaInst>(&I))
      Bytes += Slot->getAllocationSize(F.getDataLayout())
                   .value_or(TypeSize::getZero());
    else if (const auto *Call = dyn_cast<CallInst>(&I);
             Call && Call->getCalledFunction())
      Bytes += stackBytesOf(*Call->getCalledFunction(), Counted);
  return Bytes;
}

static Error checkRoom(Function &Kernel, Room Limit) {
  constexpr uint64_t MostAlignment = 128, ForLaterPasses = 128;
  uint64_t Bytes = ForLaterPasses;
  SmallPtrSet<Value *, 4> Keys;
  for (const Builtin Id :
       {Builtin::StaticLocalMemory, Builtin::WorkGroupStatic})
    for (CallInst *Call : callsOf(Kernel, Id)) {
      auto *Size = dyn_cast<ConstantInt>(Call->getArgOperand(0));
      auto *Boundary = dyn_cast<ConstantInt>(Call->getArgOperand(1));
      if (!Size || !Boundary || Boundary->getZExtValue() > MostAlignment)
        return createStringError("local memory cannot align its variables");
      if (Id == Builtin::StaticLocalMemory ||
          Keys.insert(Call->getArgOperand(2)).second)
        Bytes += Size->getZExtValue() + Boundary->getZExtValue() - 1;
    }
  // The size of local accessors is not known yet.
  if (!callsOf(Kernel, Builtin::LocalMemory).empty())
    Limit.LocalBytes /= 2;
  if (Bytes > Limit.LocalBytes)
    return createStringError("its variables are too large for local memory");
  SmallPtrSet<const Function *, 8> Counted;
  if (stackBytesOf(Kernel, Counted) > Limit.PrivateBytesPerItem)
    return createStringError("its work-items need too much private memory");
  return Error::success();
}

static Error checkInstructions(Function &Kernel, const Scopes &Items) {
  for (Instruction &I : instructions(Kernel)) {
    if (auto *Slot = dyn_cast<AllocaInst>(&I);
        Slot && !Slot->isStaticAlloca() && Items.isGroupScope(I))
      return createStringError("a variable of group scope has no fixed size");
    if (!isCollective(I))
      continue;
    const Builtin Id = *builtinOf(I);
    if (Id == Builtin::WorkGroupBarrier
            ? !Items.isGroupScope(I)
            : !is_contained({Builtin::StaticLocalMemory,
                             Builtin::WorkGroupStatic, Builtin::EnterWorkItems,
                             Builtin::LeaveWorkItems},
                            Id))
      return createStringError("it calls a group function");
  }
  return Error::success();
}

/// To its own code, group scope is a group of one.
static void answerGroupScope(Function &Kernel) {
  replaceCalls(Kernel, Builtin::LocalId,
               [](IRBuilder<> &B, CallInst &) { return B.getInt64(0); });
  replaceCalls(Kernel, Builtin::LocalSize,
               [](IRBuilder<> &B, CallInst &) { return B.getInt64(1); });
  replaceCalls(
      Kernel, Builtin::HierarchicalSize, [](IRBuilder<> &B, CallInst &Call) {
        return callBuiltin(B, Builtin::LocalSize, Call.getArgOperand(0));
      });
}

/// Shows stopFailedGroups where the leader is alone.
static void markSections(ArrayRef<Section> LeaderSections) {
  for (const Section &Alone : LeaderSections) {
    IRBuilder<> B(Alone.Start);
    callBuiltin(B, Builtin::EnterWorkItems, B.getFalse());
    B.SetInsertPoint(Alone.Start->getSuccessor(1)->getFirstInsertionPt());
    callBuiltin(B, Builtin::LeaveWorkItems);
  }
}

static void flatten(Function &F) {
  inlineCalls(F, std::not_fn(isWorkItemScope));
  tidy(F);
}

static Error giveWorkItems(Function &Kernel, const DeviceJob &Job) {
  // Unoptimised code hands every variable to some function.
  if (Job.OptLevel == 0) {
    flatten(Kernel);
    for (Function *Scope : scopesCalledBy(Kernel))
      flatten(*Scope);
  }
  answerGroupScope(Kernel);
  if (Error Failure = placeVariables(Kernel))
    return Failure;

  Expected<Scopes> Items = Scopes::find(Kernel);
  if (!Items)
    return Items.takeError();
  if (Items->sections().empty())
    return createStringError("it has no parallel_for_work_item");
  if (Error Failure = checkInstructions(Kernel, *Items))
    return Failure;
  const SmallVector<Section> Alone = guardLeaderSections(Kernel, *Items);
  placeBarriers(Kernel, *Items, Alone);
  markSections(Alone);

  const bool TakesAnySize = all_of(Items->sections(), [](const Section &Scope) {
    return Scope.Start->getOperand(0) ==
           ConstantInt::getFalse(Scope.Start->getContext());
  });
  addFlags(Kernel, image::HasWorkItems |
                       (TakesAnySize ? uint32_t(image::TakesAnyGroupSize) : 0));
  Kernel.removeFnAttr(Hierarchical);
  return checkRoom(Kernel, roomOn(Job.Target.Kind));
}

/// Also serves any other kernel that uses the members of a group.
static void loopOverWorkItems(Function &Kernel, const DeviceJob &Job) {
  inlineCalls(Kernel, isWorkItemScope);
  eraseMarkers(Kernel);
  replaceCalls(Kernel, Builtin::HasWorkItems,
               [](IRBuilder<> &B, CallInst &) { return B.getFalse(); });
  const auto Required =
      cantFail(KernelInfo::readFrom(Kernel)).RequiredGroupSize;
  replaceCalls(
      Kernel, Builtin::HierarchicalSize, [&](IRBuilder<> &B, CallInst &Call) {
        if (!Required[0])
          return Call.getArgOperand(1);
        return selectDimension(B, Call.getArgOperand(0), [&](unsigned Index) {
          return B.getInt64(Required[Index]);
        });
      });
  replaceCalls(
      Kernel, Builtin::PrivateElement, [](IRBuilder<> &B, CallInst &Call) {
        return B.CreateInBoundsPtrAdd(
            Call.getArgOperand(0),
            B.CreateNUWMul(Call.getArgOperand(1), Call.getArgOperand(2)));
      });
  if (Job.OptLevel > 0)
    tidy(Kernel);
}

static bool tryWorkItems(Function &Kernel, const DeviceJob &Job) {
  // Debuggers and sanitizers follow the loops better.
  if (!GivesWorkItems || (Job.Target.Kind == image::Target::NativeCPU &&
                          (Job.OptLevel == 0 || !Job.HostSanitizers.empty())))
    return false;
  ValueToValueMapTy Copies;
  Function *Copy = CloneFunction(&Kernel, Copies);
  if (Error Obstacle = giveWorkItems(*Copy, Job)) {
    Kernel.addFnAttr(Hierarchical, toString(std::move(Obstacle)));
    Copy->eraseFromParent();
    return false;
  }
  Copy->takeName(&Kernel);
  Kernel.replaceAllUsesWith(Copy);
  Kernel.eraseFromParent();
  return true;
}

static bool usesHierarchy(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && (isWorkItemScope(*Callee) ||
                    is_contained<std::optional<Builtin>>(
                        {Builtin::HasWorkItems, Builtin::HierarchicalSize,
                         Builtin::PrivateElement},
                        builtinOf(*Callee)));
}

void llvm::scythe::lowerHierarchy(Module &M, const DeviceJob &Job) {
  bool Changed = false;
  RemarkList Remarks(M.getContext());
  for (Function *Kernel : kernelsOf(M)) {
    if (none_of(instructions(Kernel), usesHierarchy))
      continue;
    Changed = true;
    if (!cantFail(KernelInfo::readFrom(*Kernel)).IsHierarchical ||
        !tryWorkItems(*Kernel, Job))
      loopOverWorkItems(*Kernel, Job);
    if (StringRef Why = Kernel->getFnAttribute(Hierarchical).getValueAsString();
        !Why.empty())
      Remarks.add(KernelRemark::Missed, *Kernel,
                  "runs each work-group as one work-item: " + Why);
  }
  Remarks.emit();
  if (Changed)
    keepKernels(M, [](const Function &) { return true; });
}
