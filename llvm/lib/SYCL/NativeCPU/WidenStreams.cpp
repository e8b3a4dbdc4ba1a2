//===- WidenStreams.cpp - Arrays that a launch passes over once -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each unit takes the next piece of such an array. Its loads fetch ahead, as
/// AMD's processors do not for masked loads, and none does far enough for a
/// long kernel. If the launch overflows the cache anyway, its stores go past
/// it, which spares reading each line before it is overwritten.
//===----------------------------------------------------------------------===//

#include "Widener.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Support/CommandLine.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static cl::opt<unsigned> FetchDistance(
    "scythe-cpu-fetch-ahead", cl::init(1024), cl::Hidden,
    cl::desc("How many bytes ahead of a unit's loads to fetch; 0 for none"));
static cl::opt<bool> BypassCache(
    "scythe-cpu-bypass-cache", cl::init(true), cl::Hidden,
    cl::desc("Let a large launch write its results past the cache"));

static constexpr unsigned CacheLine = 64, SmallestVector = 16;

/// Stores that bypass the cache keep no order with others, so only the end of
/// the launch may publish them.
static bool mayPublish(const Instruction &I) {
  if (I.isAtomic())
    return getAtomicSyncScopeID(&I) != SyncScope::SingleThread;
  if (const Value *Pointer = getLoadStorePointerOperand(&I))
    return I.isVolatile() && !isThreadsOwnMemory(Pointer);
  return I.mayWriteToMemory() && !isa<IntrinsicInst>(I) && !builtinOf(I);
}

/// Whether work-items take turns at the loop's steps, as in
/// `for (i = id; i < n; i += size)`. Its loads are then masked.
static bool isInSharedLoop(const Instruction &I, const Shapes &Facts) {
  BasicBlock *Header = Facts.schedule().loops()[I.getParent()]->getHeader();
  return Facts.schedule().maskOwner(Header) == Header;
}

void Widener::findStreams() {
  struct Array {
    unsigned Accesses = 0, BytesPerItem = 0;
  };
  DenseMap<const Value *, Array> Arrays;
  DenseSet<std::pair<const Value *, int64_t>> Lines;
  SmallVector<StoreInst *> Stores;
  for (Instruction &I : instructions(F)) {
    const Value *Pointer = getLoadStorePointerOperand(&I);
    if (!Pointer || isThreadsOwnMemory(Pointer))
      continue;
    Array &Accessed = Arrays[getUnderlyingObject(Pointer)];
    ++Accessed.Accesses;
    const int64_t Stride = Facts.of(Pointer).Stride;
    if (Stride <= 0 ||
        classifyAccess(I, Facts, Built.Plan.Needs) != AccessKind::Window)
      continue;
    if (!Facts.schedule().loops()[I.getParent()])
      Accessed.BytesPerItem = Stride;
    else if (isa<StoreInst>(I) || !isInSharedLoop(I, Facts))
      continue;
    if (auto *Store = dyn_cast<StoreInst>(&I)) {
      Stores.push_back(Store);
      continue;
    }
    int64_t Offset = 0;
    const Value *Base =
        GetPointerBaseWithConstantOffset(Pointer, Offset, F.getDataLayout());
    // Neighbours in a row need one fetch between them.
    if (FetchDistance != 0 &&
        Lines.insert({Base, Offset / int64_t(FetchDistance)}).second)
      Streams.insert(&I);
  }

  if (!BypassCache || any_of(instructions(F), mayPublish))
    return;
  for (const Array &Accessed : make_second_range(Arrays))
    StreamedBytesPerItem += Accessed.BytesPerItem;
  for (StoreInst *Store : Stores) {
    const Value *Pointer = Store->getPointerOperand();
    const Value *Object = getUnderlyingObject(Pointer);
    const uint64_t Bytes =
        F.getDataLayout().getTypeStoreSize(getLoadStoreType(Store));
    if (isCapturedPointer(Object) && Arrays[Object].Accesses == 1 &&
        isPowerOf2_64(Bytes) && Bytes * Width >= SmallestVector &&
        uint64_t(Facts.of(Pointer).Stride) == Bytes)
      Streams.insert(Store);
  }
}

/// \p Address is the first lane's.
Wide Widener::accessStream(Instruction &I, Value *Address) {
  const uint64_t Bytes =
      Facts.of(getLoadStorePointerOperand(&I)).Stride * Width;
  auto Cached = [&] {
    return accessNeighbours(I, AccessKind::Window, Address);
  };
  if (isa<LoadInst>(I)) {
    for (uint64_t Line = 0; Line < Bytes; Line += CacheLine)
      emitPrefetch(B, Address, FetchDistance + Line);
    return Cached();
  }

  auto IsAligned = [&](uint64_t Boundary) {
    return B.CreateIsNull(
        B.CreateAnd(B.CreatePtrToInt(Address, B.getInt64Ty()), Boundary - 1));
  };
  // The back end cuts the store into pieces of its alignment.
  auto Bypass = [&](uint64_t Boundary) {
    accessWindows(I, AccessKind::Window, Address, /*Masked=*/false);
    auto &Store = cast<StoreInst>(B.GetInsertBlock()->back());
    Store.setAlignment(Align(Boundary));
    Store.setMetadata(
        LLVMContext::MD_nontemporal,
        MDNode::get(B.getContext(), ConstantAsMetadata::get(B.getInt32(1))));
    return Wide();
  };
  Value *Room = loadWord(B, F.getArg(LaunchParameter),
                         offsetof(abi::Launch, CacheBytesPerItem));
  Value *Pays = B.CreateICmpULT(Room, B.getInt64(StreamedBytesPerItem));
  Pays = B.CreateAnd(Pays, IsAligned(SmallestVector));
  if (!allAreActive())
    Pays = B.CreateAnd(Pays, B.CreateICmpEQ(Active, allLanes()));
  const uint64_t Register = std::min<uint64_t>(
      Bytes, Built.Plan.Needs == InstructionSet::AVX512 ? 64 : 32);
  return mostly(
      B.CreateNot(Pays), Cached,
      [&] {
        return mostly(
            IsAligned(Register), [&] { return Bypass(Register); },
            [&] { return Bypass(SmallestVector); }, /*Odds=*/1);
      },
      /*Odds=*/1);
}
