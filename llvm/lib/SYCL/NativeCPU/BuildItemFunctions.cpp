//===- BuildItemFunctions.cpp - Builtins from parameters ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Gives a kernel the parameters that describe its work-item, and computes the
/// builtins from them.
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "NativeCPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

unsigned cpu::subGroupSizeOf(const Function &Item) {
  unsigned Required = cantFail(KernelInfo::readFrom(Item)).RequiredSubGroupSize;
  // The runtime refuses to launch a kernel that requires any other size.
  return isPowerOf2_32(Required) && Required <= abi::MaxSubGroupSize
             ? Required
             : abi::MaxSubGroupSize;
}

bool cpu::runsAlone(const Function &Item) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Item));
  return Info.Kind == LaunchKind::__single_task || Info.IsHierarchical;
}

Value *cpu::loadWord(IRBuilderBase &B, Value *Base, size_t Offset,
                     unsigned Index) {
  return B.CreateLoad(B.getInt64Ty(), B.CreateConstInBoundsGEP1_64(
                                          B.getInt8Ty(), Base,
                                          Offset + Index * sizeof(uint64_t)));
}

static void markReadOnly(Argument &Pointer, uint64_t Bytes, Align Boundary) {
  AttrBuilder Attributes(Pointer.getContext());
  Attributes.addAttribute(Attribute::NoAlias)
      .addAttribute(Attribute::ReadOnly)
      .addAttribute(Attribute::NoUndef)
      .addDereferenceableAttr(Bytes)
      .addAlignmentAttr(Boundary);
  Pointer.addAttrs(Attributes);
}

static void addItemParameters(Function &Kernel) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Kernel));
  IRBuilder<> B(Kernel.getContext());
  SmallVector<Type *> Types(IdParameter, B.getPtrTy());
  Types.resize(RemainingParameter + 1, B.getInt64Ty());
  Function &Item = withParameters(Kernel, Types);
  const StringLiteral Names[] = {"object",  "launch", "local",
                                 "private", "work",   "x",
                                 "y",       "z",      "remaining"};
  for (auto [Parameter, Name] : zip(Item.args(), Names))
    Parameter.setName(Name);

  const Align ObjectAlign(Info.ObjectAlign);
  markReadOnly(*Item.getArg(ObjectParameter), Info.ObjectSize, ObjectAlign);
  markReadOnly(*Item.getArg(LaunchParameter), sizeof(abi::Launch), Align(8));
  markReadOnly(*Item.getArg(WorkParameter), sizeof(abi::Box), Align(8));
  if (Info.Kind == LaunchKind::__nd_range)
    for (unsigned Dimension : {0, 1, 2})
      Item.addParamAttr(
          IdParameter + Dimension,
          Attribute::get(
              B.getContext(), Attribute::Range,
              ConstantRange(APInt(64, 0), APInt(64, abi::MaxGroupItems))));

  Value *Object = Item.getArg(ObjectParameter);
  if (Info.HasMutableMembers) {
    B.SetInsertPointPastAllocas(&Item);
    AllocaInst *Copy =
        B.CreateAlloca(ArrayType::get(B.getInt8Ty(), Info.ObjectSize));
    Copy->setAlignment(ObjectAlign);
    B.CreateMemCpy(Copy, ObjectAlign, Object, ObjectAlign, Info.ObjectSize);
    Object = Copy;
  }
  Kernel.getArg(0)->replaceAllUsesWith(Object);
  Kernel.eraseFromParent();
}

static Value *lowerIndexQuery(IRBuilder<> &B, Builtin Id, unsigned Dimension) {
  Function &Item = *B.GetInsertBlock()->getParent();
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Item));
  if (Info.Kind == LaunchKind::__single_task || Dimension >= Info.Dimensions)
    return B.getInt64(is_contained(
        {Builtin::GlobalSize, Builtin::LocalSize, Builtin::GroupCount}, Id));

  auto FromLaunch = [&](size_t Offset) {
    return loadWord(B, Item.getArg(LaunchParameter), Offset, Dimension);
  };
  switch (Id) {
  case Builtin::GlobalSize:
    return FromLaunch(offsetof(abi::Launch, GlobalSize));
  case Builtin::GlobalOffset:
    return FromLaunch(offsetof(abi::Launch, GlobalOffset));
  case Builtin::GroupCount:
    return FromLaunch(offsetof(abi::Launch, GroupCount));
  case Builtin::GroupId:
    return loadWord(B, Item.getArg(WorkParameter), offsetof(abi::Box, GroupId),
                    Dimension);
  case Builtin::LocalId:
    return Item.getArg(IdParameter + Dimension);
  case Builtin::LocalSize: {
    if (uint32_t Required = Info.knownGroupSize()[Dimension])
      return B.getInt64(Required);
    auto *Size = cast<LoadInst>(FromLaunch(offsetof(abi::Launch, GroupSize)));
    Size->setMetadata(
        LLVMContext::MD_range,
        MDBuilder(B.getContext())
            .createRange(APInt(64, 1), APInt(64, abi::MaxGroupItems + 1)));
    return Size;
  }
  default:
    break;
  }
  Value *First = FromLaunch(offsetof(abi::Launch, GlobalOffset));
  if (Info.Kind == LaunchKind::__nd_range) {
    Value *Group = lowerIndexQuery(B, Builtin::GroupId, Dimension);
    Value *Size = lowerIndexQuery(B, Builtin::LocalSize, Dimension);
    First = B.CreateAdd(B.CreateMul(Group, Size), First);
  }
  return B.CreateAdd(First, Item.getArg(IdParameter + Dimension));
}

static Value *lowerBuiltin(IRBuilder<> &B, Builtin Id, CallInst &Call) {
  Function &F = *Call.getFunction();
  auto Apply = [&](Intrinsic::ID Function) {
    return B.CreateUnaryIntrinsic(Function, Call.getArgOperand(0));
  };
  switch (Id) {
  case Builtin::GlobalId:
  case Builtin::GlobalSize:
  case Builtin::GlobalOffset:
  case Builtin::LocalId:
  case Builtin::LocalSize:
  case Builtin::GroupId:
  case Builtin::GroupCount:
    return selectDimension(B, Call.getArgOperand(0), [&](unsigned Dimension) {
      return lowerIndexQuery(B, Id, Dimension);
    });
  case Builtin::SubGroupMaxSize:
    return B.getInt32(subGroupSizeOf(F));
  case Builtin::SubGroupLocalId:
    Call.addRangeRetAttr({APInt(32, 0), APInt(32, subGroupSizeOf(F))});
    return nullptr;
  case Builtin::SubGroupId:
    Call.addRangeRetAttr({APInt(32, 0), APInt(32, abi::MaxGroupItems)});
    return nullptr;
  case Builtin::WorkGroupBarrier:
  case Builtin::SubGroupBarrier:
  case Builtin::SubGroupShuffle32:
  case Builtin::SubGroupShuffle64:
  case Builtin::SubGroupBallot:
    // Other work-items write even what a restrict pointer points to.
    Call.setMetadata(LLVMContext::MD_noalias, nullptr);
    return nullptr;
  case Builtin::SubGroupOrder: // Every collective orders memory.
    return &Call;
  case Builtin::HiddenSize:
    assert(hiddenArgumentOf(Call)->From == image::Source::LocalBytes);
    return loadWord(B, F.getArg(LaunchParameter),
                    offsetof(abi::Launch, LocalBytes));
  case Builtin::LocalMemory:
    return F.getArg(LocalParameter);
  case Builtin::HiddenGlobal: {
    const bool IsFaultRecord =
        hiddenArgumentOf(Call)->From == image::Source::FaultRecord;
    addFlags(F, IsFaultRecord ? image::MayFault : image::UsesDeviceGlobals);
    return B.CreateLoad(B.getPtrTy(),
                        B.CreateConstInBoundsGEP1_64(
                            B.getInt8Ty(), F.getArg(LaunchParameter),
                            IsFaultRecord
                                ? offsetof(abi::Launch, FaultRecord)
                                : offsetof(abi::Launch, DeviceGlobals)));
  }
  case Builtin::RsqrtF:
  case Builtin::Rsqrt:
    return B.CreateFDiv(ConstantFP::get(Call.getType(), 1),
                        Apply(Intrinsic::sqrt));
  case Builtin::NativeExp2:
    return Apply(Intrinsic::exp2);
  case Builtin::NativeLog2:
    return Apply(Intrinsic::log2);
  case Builtin::NativeSin:
    return Apply(Intrinsic::sin);
  case Builtin::NativeCos:
    return Apply(Intrinsic::cos);
  case Builtin::NativeSqrt:
    return Apply(Intrinsic::sqrt);
  case Builtin::NativeDivide:
    return B.CreateFDiv(Call.getArgOperand(0), Call.getArgOperand(1));
  default:
    return nullptr;
  }
}

/// Lays the variables out as allocateStaticLocalMemory counted them, below the
/// local accessors.
static void placeStaticLocalMemory(Module &M) {
  DenseMap<Function *, uint64_t> Used;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    if (Variable.getAddressSpace() != LocalAddressSpace)
      continue;
    auto *Cast = cast<Constant>(Variable.user_back());
    if (!Cast->use_empty()) {
      auto &User = *cast<Instruction>(Cast->user_back());
      Function &Item = *User.getFunction();
      const Align Boundary = Variable.getAlign().valueOrOne();
      if (Boundary > abi::MemoryAlignment)
        reportError(User, "group-local memory can be aligned to at most " +
                              Twine(abi::MemoryAlignment) + " bytes");
      const uint64_t Offset = alignTo(Used[&Item], Boundary);
      Used[&Item] = Offset + Variable.getValueType()->getArrayNumElements();
      const uint64_t Total =
          alignTo(describeKernel(Item).StaticLocalBytes, abi::MemoryAlignment);
      IRBuilder<> B(M.getContext());
      B.SetInsertPointPastAllocas(&Item);
      Cast->replaceAllUsesWith(B.CreateInBoundsPtrAdd(
          Item.getArg(LocalParameter), B.getInt64(Offset - Total)));
    }
    Variable.removeDeadConstantUsers();
    Variable.eraseFromParent();
  }
}

/// The C library's cube roots miss SYCL's 2 ulp, which a Newton step reaches.
static void refineCubeRoots(Function &CubeRoot) {
  for (User *U : CubeRoot.users()) {
    auto *Root = cast<CallInst>(U);
    const SmallVector<Use *> Uses(make_pointer_range(Root->uses()));
    IRBuilder<> B(Root->getNextNode());
    Value *Other =
        B.CreateFDiv(Root->getArgOperand(0), B.CreateFMul(Root, Root));
    Value *Step = B.CreateFMul(B.CreateFSub(Other, Root),
                               ConstantFP::get(Root->getType(), 1.0 / 3));
    Value *Refined = B.CreateFAdd(Root, Step);
    // Zero and infinity make the step a NaN.
    Refined = B.CreateSelect(B.CreateFCmpUNO(Step, Step), Root, Refined);
    for (Use *Result : Uses)
      Result->set(Refined);
  }
}

void cpu::flattenLocalIds(Function &Item) {
  SmallVector<Use *> Uses[3];
  for (unsigned Dimension : {0, 1, 2})
    append_range(
        Uses[Dimension],
        make_pointer_range(Item.getArg(IdParameter + Dimension)->uses()));
  IRBuilder<> B(Item.getContext());
  B.SetInsertPointPastAllocas(&Item);
  Value *Rest = B.CreateTrunc(Item.getArg(IdParameter), B.getInt32Ty());
  for (unsigned Dimension : {0, 1, 2}) {
    Value *Size = B.CreateTrunc(
        lowerIndexQuery(B, Builtin::LocalSize, Dimension), B.getInt32Ty());
    Value *Id = B.CreateZExt(B.CreateURem(Rest, Size), B.getInt64Ty());
    Rest = B.CreateUDiv(Rest, Size);
    for (Use *U : Uses[Dimension])
      U->set(Id);
  }
}

void cpu::buildItemFunctions(Module &M) {
  allocateStaticLocalMemory(M);
  for (Function *Kernel : kernelsOf(M)) {
    lowerAddressTests(*Kernel, Kernel->getArg(0));
    addItemParameters(*Kernel);
  }
  placeStaticLocalMemory(M);
  lowerBuiltins(M, lowerBuiltin);
  for (const char *Name : {"cbrt", "cbrtf"})
    if (Function *CubeRoot = M.getFunction(Name);
        CubeRoot && CubeRoot->isDeclaration())
      refineCubeRoots(*CubeRoot);
}
