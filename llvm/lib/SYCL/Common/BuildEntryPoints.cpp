//===- BuildEntryPoints.cpp - From a plan to parameters -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Reads of the kernel object are sent to the parameters that hold its bytes.
/// Only a part whose address is needed and that spans several parameters is put
/// together again on the stack.
//===----------------------------------------------------------------------===//

#include "KernelFacts.h"
#include "ObjectUses.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// Memory that holds a range of the object's bytes.
struct Home {
  ByteRange Range;
  Value *Address = nullptr;
  Align Alignment = {};
};

class EntryBuilder {
public:
  EntryBuilder(Function &Kernel, KernelInfo Info,
               const EntryConvention &Convention)
      : Kernel(Kernel), Object(*Kernel.getArg(0)), Info(std::move(Info)),
        Convention(Convention), Whole{0, this->Info.ObjectSize},
        Uses(findObjectUses(Object, Whole.End)), Prologue(Kernel.getContext()) {
  }

  void run();

private:
  void findRegions();
  SmallVector<unsigned> usedParams() const;
  bool fits(ArrayRef<unsigned> Params) const;
  Type *typeOf(const ParamRange &Param);
  Function &declare(ArrayRef<Type *> Types);
  void passAddress();
  void passParams(ArrayRef<unsigned> Params);

  Home allocate(ByteRange Range, Align Alignment);
  Value *addressIn(const Home &H, int64_t Offset);
  void copyOut(IRBuilder<> &B, const Home &Target, ByteRange Range);
  void forwardRead(const ObjectUse &Read);
  void forwardAddresses(ByteRange Region);
  void rebuildWholeObject();

  Function &Kernel;
  Argument &Object;
  KernelInfo Info;
  const EntryConvention &Convention;
  ByteRange Whole;
  ObjectUses Uses;
  IRBuilder<> Prologue;
  /// The ranges that must be contiguous in memory, sorted and disjoint.
  SmallVector<ByteRange, 4> Regions;
  /// One for each parameter that is passed.
  SmallVector<Home, 8> Homes;
};

} // namespace

static ByteRange rangeOf(const ParamRange &Param) {
  return {Param.Offset, int64_t(Param.Offset) + Param.Size};
}

static Align alignmentAt(const Home &H, int64_t Offset) {
  return commonAlignment(H.Alignment, Offset - H.Range.Begin);
}

void EntryBuilder::findRegions() {
  SmallVector<ByteRange, 4> Reaches;
  for (const ObjectUse &Address : Uses.Addresses) {
    ByteRange &Reach = Reaches.emplace_back(Address.Reach);
    for (const ParamRange &Param : Info.Params)
      if (ByteRange Range = rangeOf(Param); Range.overlaps(Address.Reach))
        Reach = {std::min(Reach.Begin, Range.Begin),
                 std::max(Reach.End, Range.End)};
  }
  sort(Reaches, [](ByteRange A, ByteRange B) { return A.Begin < B.Begin; });
  for (ByteRange Reach : Reaches)
    if (!Regions.empty() && Regions.back().overlaps(Reach))
      Regions.back().End = std::max(Regions.back().End, Reach.End);
    else
      Regions.push_back(Reach);
}

SmallVector<unsigned> EntryBuilder::usedParams() const {
  SmallVector<unsigned> Used;
  for (auto [Index, Param] : enumerate(Info.Params)) {
    ByteRange Range = rangeOf(Param);
    if (Info.HasMutableMembers ||
        any_of(Regions, [&](ByteRange R) { return R.overlaps(Range); }) ||
        any_of(Uses.Reads,
               [&](const ObjectUse &U) { return U.Reach.overlaps(Range); }))
      Used.push_back(Index);
  }
  return Used;
}

bool EntryBuilder::fits(ArrayRef<unsigned> Params) const {
  uint64_t Bytes = 0;
  for (unsigned Index : Params) {
    const ParamRange &Param = Info.Params[Index];
    Bytes = alignTo(Bytes, Param.Kind == ParamKind::__block ? Param.align()
                                                            : Param.Size) +
            Param.Size;
  }
  return Bytes <= Convention.MaxBytes && Params.size() <= Convention.MaxCount;
}

Type *EntryBuilder::typeOf(const ParamRange &Param) {
  switch (Param.Kind) {
  case ParamKind::__integer:
    return Prologue.getIntNTy(Param.Size * 8);
  case ParamKind::__float:
    return Param.Size == 4 ? Prologue.getFloatTy() : Prologue.getDoubleTy();
  case ParamKind::__pointer:
    return Prologue.getPtrTy(GlobalAddressSpace);
  case ParamKind::__block:
    break;
  }
  return Prologue.getPtrTy(Convention.BlockAddressSpace);
}

Function &EntryBuilder::declare(ArrayRef<Type *> Types) {
  Function &Entry = withParameters(Kernel, Types);
  Entry.setCallingConv(Convention.CallingConvention);
  // A block of its own, so that rewriting never moves the insertion point.
  BasicBlock &Body = Entry.getEntryBlock();
  Prologue.SetInsertPoint(
      Body.splitBasicBlockBefore(Body.getFirstNonPHIOrDbgOrAlloca(), "prologue")
          ->getTerminator());
  Prologue.SetCurrentDebugLocation({});
  for (Instruction &I : make_early_inc_range(Body))
    if (auto *Slot = dyn_cast<AllocaInst>(&I))
      if (isa<Constant>(Slot->getArraySize()))
        Slot->moveBefore(Prologue.GetInsertPoint());
  return Entry;
}

Home EntryBuilder::allocate(ByteRange Range, Align Alignment) {
  // Every byte keeps the alignment that it has in the object.
  Range.Begin = alignDown(std::max<int64_t>(Range.Begin, 0), Alignment.value());
  AllocaInst *Slot = Prologue.CreateAlloca(
      ArrayType::get(Prologue.getInt8Ty(), std::max<int64_t>(Range.size(), 1)),
      nullptr, "rebuilt");
  Slot->setAlignment(Alignment);
  return {Range, Slot, Alignment};
}

static Value *offsetBy(IRBuilder<> &B, const Home &H, int64_t Offset) {
  if (Offset == H.Range.Begin)
    return H.Address;
  return B.CreatePtrAdd(H.Address, B.getInt64(Offset - H.Range.Begin), "",
                        H.Range.covers({Offset, Offset})
                            ? GEPNoWrapFlags::inBounds()
                            : GEPNoWrapFlags::none());
}

Value *EntryBuilder::addressIn(const Home &H, int64_t Offset) {
  return Prologue.CreateAddrSpaceCast(offsetBy(Prologue, H, Offset),
                                      Object.getType());
}

void EntryBuilder::copyOut(IRBuilder<> &B, const Home &Target,
                           ByteRange Range) {
  for (const Home &Source : Homes) {
    if (!Source.Range.overlaps(Range))
      continue;
    int64_t Begin = std::max(Range.Begin, Source.Range.Begin);
    int64_t End = std::min(Range.End, Source.Range.End);
    Value *To = offsetBy(B, Target, Begin);
    B.CreateMemCpy(To, alignmentAt(Target, Begin), offsetBy(B, Source, Begin),
                   alignmentAt(Source, Begin), End - Begin);
  }
}

void EntryBuilder::forwardRead(const ObjectUse &Read) {
  IRBuilder<> B(cast<Instruction>(Read.Operand->getUser()));
  if (auto *Copy = dyn_cast<MemTransferInst>(Read.Operand->getUser())) {
    copyOut(B,
            {Read.Reach, Copy->getRawDest(), Copy->getDestAlign().valueOrOne()},
            Read.Reach);
    Copy->eraseFromParent();
    return;
  }
  const Home *Holder =
      find_if(Homes, [&](const Home &H) { return H.Range.covers(Read.Reach); });
  Home Source = Holder != Homes.end() ? *Holder : allocate(Read.Reach, Align());
  if (Holder == Homes.end())
    copyOut(B, Source, Read.Reach);
  auto *Load = cast<LoadInst>(Read.Operand->getUser());
  Read.Operand->set(offsetBy(B, Source, Read.Offset));
  Load->setAlignment(alignmentAt(Source, Read.Offset));
}

/// Adds the reads made through \p First to \p Reads, and returns false if the
/// address may also be used out of sight.
static bool collectReads(Use &First, SmallVectorImpl<Instruction *> &Reads) {
  SmallSetVector<Use *, 16> Pending;
  Pending.insert(&First);
  for (size_t Next = 0; Next < Pending.size(); ++Next) {
    auto *By = cast<Instruction>(Pending[Next]->getUser());
    if (isa<LoadInst, MemTransferInst>(By))
      Reads.push_back(By);
    else if (isa<GetElementPtrInst, PHINode, SelectInst, AddrSpaceCastInst>(By))
      Pending.insert_range(make_pointer_range(By->uses()));
    else if (!isa<ICmpInst>(By))
      return false;
  }
  return true;
}

/// Makes the reads through \p Addresses assume no more than \p Limit.
static bool limitAlignment(ArrayRef<ObjectUse> Addresses, Align Limit) {
  SmallVector<Instruction *> Reads;
  for (const ObjectUse &Address : Addresses)
    if (!collectReads(*Address.Operand, Reads))
      return false;
  for (Instruction *Read : Reads)
    if (auto *Load = dyn_cast<LoadInst>(Read))
      Load->setAlignment(std::min(Load->getAlign(), Limit));
    else if (auto *Copy = cast<MemTransferInst>(Read); Copy->getSourceAlign())
      Copy->setSourceAlignment(
          std::min(Copy->getSourceAlign().valueOrOne(), Limit));
  return true;
}

void EntryBuilder::forwardAddresses(ByteRange Region) {
  auto Addresses =
      filter_to_vector(Uses.Addresses, [&](const ObjectUse &Address) {
        return Region.covers(Address.Reach);
      });
  const Home *Holder =
      find_if(Homes, [&](const Home &H) { return H.Range.covers(Region); });
  bool InPlace =
      Holder != Homes.end() && (Holder->Alignment >= Info.ObjectAlign ||
                                limitAlignment(Addresses, Holder->Alignment));
  Home Target = InPlace ? *Holder : allocate(Region, Align(Info.ObjectAlign));
  if (!InPlace)
    copyOut(Prologue, Target, Region);
  for (const ObjectUse &Address : Addresses)
    Address.Operand->set(addressIn(Target, Address.Offset));
}

void EntryBuilder::rebuildWholeObject() {
  Home Copy = allocate(Whole, Align(Info.ObjectAlign));
  copyOut(Prologue, Copy, Whole);
  Object.replaceAllUsesWith(addressIn(Copy, 0));
}

void EntryBuilder::passAddress() {
  Argument &Address = *declare(Prologue.getPtrTy(GlobalAddressSpace)).getArg(0);
  setSource(Address, {image::Source::Object, 0});
  Address.setName("object");
  AttrBuilder Attributes(Address.getContext());
  Address.addAttrs(Attributes.addAttribute(Attribute::NoAlias)
                       .addAttribute(Attribute::ReadOnly)
                       .addAlignmentAttr(Info.ObjectAlign)
                       .addDereferenceableAttr(Info.ObjectSize));
  Homes.push_back({Whole, &Address, Align(Info.ObjectAlign)});
  if (Info.HasMutableMembers)
    rebuildWholeObject();
  else
    Object.replaceAllUsesWith(addressIn(Homes.front(), 0));
}

/// Erases the address arithmetic that forwarding has left without users.
static void eraseUsers(Value &Address) {
  for (User *Dead : to_vector(Address.users())) {
    eraseUsers(*Dead);
    cast<Instruction>(Dead)->eraseFromParent();
  }
}

void EntryBuilder::passParams(ArrayRef<unsigned> Params) {
  Function &Entry = declare(map_to_vector(
      Params, [&](unsigned Index) { return typeOf(Info.Params[Index]); }));
  for (auto [Index, Passed] : zip(Params, Entry.args())) {
    const ParamRange &Param = Info.Params[Index];
    setSource(Passed, {image::Source::Param, Index});
    Passed.setName("param" + Twine(Index));
    if (Param.Kind == ParamKind::__block) {
      Type *Words = ArrayType::get(Prologue.getIntNTy(Param.align() * 8),
                                   Param.Size / Param.align());
      AttrBuilder Attributes(Entry.getContext());
      Passed.addAttrs(
          Attributes
              .addTypeAttr(Convention.BlockAttribute, StructType::get(Words))
              .addAlignmentAttr(Param.align()));
      Homes.push_back({rangeOf(Param), &Passed, Align(Param.align())});
      continue;
    }
    Value *Held = &Passed;
    if (Param.Kind == ParamKind::__pointer)
      Held = Prologue.CreateAddrSpaceCast(Held, Object.getType());
    AllocaInst *Slot = Prologue.CreateAlloca(Held->getType());
    Prologue.CreateStore(Held, Slot);
    Homes.push_back({rangeOf(Param), Slot,
                     commonAlignment(Slot->getAlign(), Param.Offset)});
  }

  if (Info.HasMutableMembers)
    return rebuildWholeObject();
  for (ByteRange Region : Regions)
    forwardAddresses(Region);
  for (const ObjectUse &Read : Uses.Reads)
    forwardRead(Read);
  eraseUsers(Object);
}

void EntryBuilder::run() {
  findRegions();
  SmallVector<unsigned> Params = to_vector(seq<unsigned>(Info.Params.size()));
  if (!fits(Params))
    Params = usedParams();
  if (fits(Params))
    passParams(Params);
  else
    passAddress();
  Kernel.eraseFromParent();
}

void llvm::scythe::buildEntryPoints(Module &M,
                                    const EntryConvention &Convention) {
  for (Function *Kernel : kernelsOf(M)) {
    Expected<KernelInfo> Info = KernelInfo::readFrom(*Kernel);
    if (!Info)
      return M.getContext().emitError(toString(Info.takeError()));
    EntryBuilder(*Kernel, std::move(*Info), Convention).run();
  }
}
