//===- LaunchFacts.cpp - Compiling in the values of a launch --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A kernel is launched with a specialised form only if each fact that went
/// into it holds for that launch.
//===----------------------------------------------------------------------===//

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace llvm::scythe;
using image::Source;

using InputKey = std::tuple<Source, uint32_t, uint32_t>;
/// The values of a kernel that stand for each input.
using Readers = std::map<InputKey, SmallVector<Value *, 1>>;

static InputKey keyOf(image::Input In) {
  return {In.Where.From, In.Where.Index, In.Bytes};
}

static constexpr Intrinsic::ID GroupSizeRegisters[] = {
    Intrinsic::nvvm_read_ptx_sreg_ntid_x, Intrinsic::nvvm_read_ptx_sreg_ntid_y,
    Intrinsic::nvvm_read_ptx_sreg_ntid_z};
static constexpr Intrinsic::ID GroupIdRegisters[] = {
    Intrinsic::nvvm_read_ptx_sreg_ctaid_x,
    Intrinsic::nvvm_read_ptx_sreg_ctaid_y,
    Intrinsic::nvvm_read_ptx_sreg_ctaid_z};

static std::optional<unsigned> dimensionOf(const Instruction &I,
                                           ArrayRef<Intrinsic::ID> Registers) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const auto *Found = find(Registers, Call ? Call->getIntrinsicID() : 0);
  return Found == Registers.end()
             ? std::nullopt
             : std::optional<unsigned>(Found - Registers.begin());
}

static Readers findReaders(Function &Kernel, const KernelInfo &Info) {
  Readers Found;
  auto AddPartOfObject = [&](Value &V, int64_t Offset) {
    Type *T = V.getType();
    const unsigned Bits = T->isIntegerTy() ? T->getIntegerBitWidth() : 0;
    if (Offset >= 0 &&
        (T->isPointerTy() || is_contained({8U, 16U, 32U, 64U}, Bits)) &&
        Offset + Kernel.getDataLayout().getTypeStoreSize(T) <= Info.ObjectSize)
      Found[{Source::Object, Offset, Bits / 8}].push_back(&V);
  };
  DenseMap<const Value *, int64_t> Blocks;
  for (auto [Parameter, From] :
       zip_equal(Kernel.args(), describeKernel(Kernel).Arguments))
    if (From.From == Source::Object)
      Blocks[&Parameter] = 0;
    else if (Parameter.hasByValAttr())
      Blocks[&Parameter] = Info.Params[From.Index].Offset;
    else if (!Parameter.use_empty())
      AddPartOfObject(Parameter, Info.Params[From.Index].Offset);

  for (Instruction &I : instructions(Kernel)) {
    if (auto *Load = dyn_cast<LoadInst>(&I)) {
      int64_t Offset = 0;
      const Value *Base = GetPointerBaseWithConstantOffset(
          Load->getPointerOperand(), Offset, Kernel.getDataLayout());
      if (auto Block = Blocks.find(Base); Block != Blocks.end())
        AddPartOfObject(I, Block->second + Offset);
    } else if (auto Hidden = hiddenArgumentOf(I);
               Hidden && I.getType()->isIntegerTy()) {
      Found[{Hidden->From, Hidden->Index, sizeof(uint64_t)}].push_back(&I);
    } else if (auto Dimension = dimensionOf(I, GroupSizeRegisters)) {
      Found[{Source::GroupSize, *Dimension, sizeof(uint64_t)}].push_back(&I);
    }
  }
  return Found;
}

std::vector<image::Input> llvm::scythe::inputsOf(Function &Kernel) {
  const KernelInfo Info = cantFail(KernelInfo::readFrom(Kernel));
  std::vector<image::Input> Inputs;
  if (Info.Kind != LaunchKind::__single_task)
    for (Source From :
         {Source::GlobalSize, Source::GlobalOffset, Source::GroupSize})
      if (From != Source::GroupSize || Info.Kind == LaunchKind::__nd_range)
        for (uint32_t Dimension : seq(Info.Dimensions))
          Inputs.push_back({{From, Dimension}, sizeof(uint64_t)});
  const Readers Read = findReaders(Kernel, Info);
  for (auto [From, Offset, Bytes] : make_first_range(Read))
    if (From == Source::Object && Inputs.size() < image::MaxInputs)
      Inputs.push_back({{From, Offset}, Bytes});
  return Inputs;
}

namespace {

class FactApplier {
public:
  FactApplier(Function &Kernel, ArrayRef<image::Fact> Facts)
      : Kernel(Kernel), Info(cantFail(KernelInfo::readFrom(Kernel))) {
    for (const image::Fact &Each : Facts)
      Known[keyOf(Each.About)] = Each.Value;
  }

  void run();

private:
  std::optional<uint64_t> lookUp(Source From, unsigned Dimension) const {
    auto Found = Known.find({From, Dimension, sizeof(uint64_t)});
    return Found == Known.end() ? std::nullopt : std::optional(Found->second);
  }
  void deriveGrid();
  void boundIds();
  void describePointer(Value &Pointer, uint64_t Fact);
  void separateAllocations();

  Function &Kernel;
  const KernelInfo Info;
  std::map<InputKey, uint64_t> Known;
  DenseMap<const Value *, uint64_t> Allocations;
};

} // namespace

void FactApplier::deriveGrid() {
  // A grid with more is cut into several launches.
  constexpr uint64_t MaxGroups = 65535;
  SmallVector<uint64_t, 3> GroupSize;
  for (unsigned Dimension : seq(Info.Dimensions)) {
    std::optional<uint64_t> Items = lookUp(Source::GlobalSize, Dimension),
                            Size = lookUp(Source::GroupSize, Dimension);
    if (Size)
      GroupSize.push_back(*Size);
    if (Items && Size)
      Known[{Source::GroupCount, Dimension, sizeof(uint64_t)}] = *Items / *Size;
    if (Items && *Items / Size.value_or(1) <= MaxGroups)
      Known[{Source::GroupOffset, Dimension, sizeof(uint64_t)}] = 0;
  }
  if (GroupSize.size() == Info.Dimensions) {
    GroupSize.resize(3, 1);
    Kernel.addFnAttr(
        "nvvm.reqntid",
        formatv("{0:$[,]}", make_range(GroupSize.begin(), GroupSize.end()))
            .str());
  }
}

/// Lets the optimiser drop tests of bounds, and index with 32 bits.
void FactApplier::boundIds() {
  for (Instruction &I : instructions(Kernel)) {
    std::optional<uint64_t> End;
    if (auto Dimension = dimensionOf(I, GroupIdRegisters))
      End = lookUp(Source::GroupCount, *Dimension);
    else if (builtinOf(I) == Builtin::GlobalId)
      if (auto *Dimension = dyn_cast<ConstantInt>(I.getOperand(0));
          Dimension &&
          lookUp(Source::GlobalOffset, Dimension->getZExtValue()) == 0U)
        End = lookUp(Source::GlobalSize, Dimension->getZExtValue());
    if (!End)
      continue;
    const unsigned Bits = I.getType()->getIntegerBitWidth();
    if (isUIntN(Bits, *End))
      cast<CallInst>(I).addRangeRetAttr({APInt(Bits, 0), APInt(Bits, *End)});
  }
}

void FactApplier::describePointer(Value &Pointer, uint64_t Fact) {
  LLVMContext &Context = Kernel.getContext();
  auto *Load = dyn_cast<LoadInst>(&Pointer);
  if (Fact & image::IsAligned) {
    if (Load)
      Load->setMetadata(
          LLVMContext::MD_align,
          MDNode::get(Context, ConstantAsMetadata::get(
                                   ConstantInt::get(Type::getInt64Ty(Context),
                                                    image::PointerAlignment))));
    else
      cast<Argument>(Pointer).addAttr(
          Attribute::getWithAlignment(Context, Align(image::PointerAlignment)));
  }
  if (const uint64_t Number = Fact / image::FirstAllocation)
    Allocations[&Pointer] = Number;
}

/// `noalias` on a parameter would also hide it from barriers, across which
/// other work-items write to it. So only accesses are told apart.
void FactApplier::separateAllocations() {
  MDBuilder Builder(Kernel.getContext());
  MDNode *Domain = Builder.createAnonymousAliasScopeDomain("allocations");
  std::map<uint64_t, Metadata *> Scopes;
  for (uint64_t Number : make_second_range(Allocations))
    if (Metadata *&Scope = Scopes[Number]; !Scope)
      Scope = Builder.createAnonymousAliasScope(Domain);

  for (Instruction &I : instructions(Kernel)) {
    const auto *Call = dyn_cast<CallInst>(&I);
    SmallVector<const Value *, 4> Objects;
    if (const std::optional<MemoryLocation> Place =
            MemoryLocation::getOrNone(&I))
      getUnderlyingObjects(Place->Ptr, Objects, nullptr, /*MaxLookup=*/0);
    else if (Call && Call->onlyAccessesArgMemory())
      for (const Value *Operand : Call->args())
        if (Operand->getType()->isPointerTy())
          getUnderlyingObjects(Operand, Objects, nullptr, /*MaxLookup=*/0);
    if (Objects.empty() || !all_of(Objects, [&](const Value *V) {
          return Allocations.contains(V);
        }))
      continue;
    SmallVector<Metadata *> Inside, Outside;
    for (const auto &Scope : Scopes)
      (any_of(Objects,
              [&](const Value *V) { return Allocations[V] == Scope.first; })
           ? Inside
           : Outside)
          .push_back(Scope.second);
    for (auto [Kind, List] : {std::pair(LLVMContext::MD_alias_scope, &Inside),
                              std::pair(LLVMContext::MD_noalias, &Outside)})
      if (!List->empty())
        I.setMetadata(Kind,
                      MDNode::concatenate(I.getMetadata(Kind),
                                          MDNode::get(I.getContext(), *List)));
  }
}

void FactApplier::run() {
  deriveGrid();
  boundIds();
  for (const auto &[Key, Values] : findReaders(Kernel, Info))
    if (auto Fact = Known.find(Key); Fact != Known.end())
      for (Value *V : Values) {
        if (V->getType()->isPointerTy())
          describePointer(*V, Fact->second);
        else
          V->replaceAllUsesWith(ConstantInt::get(V->getType(), Fact->second));
      }
  separateAllocations();
}

void llvm::scythe::applyLaunchFacts(Function &Kernel,
                                    ArrayRef<image::Fact> Facts) {
  FactApplier(Kernel, Facts).run();
}

bool llvm::scythe::idsFitInInt(const Function &Kernel,
                               ArrayRef<image::Fact> Facts) {
  // With room for the threads that round the range up.
  constexpr uint64_t Largest = 1 << 29;
  return count_if(Facts,
                  [](const image::Fact &Each) {
                    return is_contained(
                               {Source::GlobalSize, Source::GlobalOffset},
                               Each.About.Where.From) &&
                           Each.Value <= Largest;
                  }) ==
         2 * std::ptrdiff_t(cantFail(KernelInfo::readFrom(Kernel)).Dimensions);
}
