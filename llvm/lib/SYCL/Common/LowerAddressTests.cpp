//===- LowerAddressTests.cpp - Which memory a pointer leads to ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A CPU has one address space, also behind an OpenCL driver. But these tests
/// have been inlined into their kernel, which knows all its variables.
//===----------------------------------------------------------------------===//

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

enum class Space { Global, Local, Private };

class AddressTester {
public:
  AddressTester(Function &Kernel, Argument *Captures);
  Value *test(CallInst &Call, Space Wanted) const;

private:
  std::optional<Space> spaceOfObject(const Value *Object) const;
  std::optional<Space> spaceOf(const Value *Pointer) const;

  Argument *Captures;
  /// Each with its size, but for the block of the local accessors.
  MapVector<Value *, uint64_t> Locals, Privates;
};

} // namespace

AddressTester::AddressTester(Function &Kernel, Argument *Captures)
    : Captures(Captures) {
  const DataLayout &Layout = Kernel.getDataLayout();
  if (Captures)
    Privates[Captures] = cantFail(KernelInfo::readFrom(Kernel)).ObjectSize;
  for (Argument &Block : Kernel.args())
    if (Block.hasByValAttr())
      Privates[&Block] = Block.getPassPointeeByValueCopySize(Layout);
  // First in the kernel, every slot dominates every test.
  for (Instruction &I : make_early_inc_range(Kernel.getEntryBlock()))
    if (auto *Slot = dyn_cast<AllocaInst>(&I); Slot && Slot->isStaticAlloca()) {
      Slot->moveBefore(Kernel.getEntryBlock().begin());
      Privates[Slot] = *Slot->getAllocationSize(Layout);
    }
  for (Instruction &I : instructions(Kernel))
    for (Value *Operand : I.operands())
      if (auto *Variable =
              dyn_cast<GlobalVariable>(getUnderlyingObject(Operand));
          Variable && Variable->getAddressSpace() == LocalAddressSpace)
        Locals[Variable] = Layout.getTypeAllocSize(Variable->getValueType());
}

std::optional<Space> AddressTester::spaceOfObject(const Value *Object) const {
  if (Privates.contains(const_cast<Value *>(Object)))
    return Space::Private;
  const auto *I = dyn_cast<Instruction>(Object);
  if (Object->getType()->getPointerAddressSpace() == LocalAddressSpace ||
      (I && builtinOf(*I) == Builtin::LocalMemory))
    return Space::Local;
  // The host has only global memory to give.
  const auto *Load = dyn_cast<LoadInst>(Object);
  if (isa<Argument, Constant>(Object) ||
      (Load && getUnderlyingObject(Load->getPointerOperand()) == Captures))
    return Space::Global;
  return std::nullopt;
}

std::optional<Space> AddressTester::spaceOf(const Value *Pointer) const {
  SmallVector<const Value *, 4> Objects;
  getUnderlyingObjects(Pointer, Objects);
  const auto Spaces = map_to_vector(
      Objects, [&](const Value *Object) { return spaceOfObject(Object); });
  return all_equal(Spaces) && !Spaces.empty() ? Spaces.front() : std::nullopt;
}

Value *AddressTester::test(CallInst &Call, Space Wanted) const {
  IRBuilder<> B(&Call);
  Value *Pointer = Call.getArgOperand(0);
  if (std::optional<Space> Known = spaceOf(Pointer))
    return B.getInt1(*Known == Wanted);

  auto AddressOf = [&](Value *V) {
    // Not folded, since a variable may be replaced by an instruction.
    return B.Insert(new PtrToIntInst(
        B.CreateAddrSpaceCast(V, Pointer->getType()), B.getInt64Ty()));
  };
  // A pointer just past the end of a variable belongs to it too.
  Value *Address = AddressOf(Pointer), *Found = B.getFalse();
  auto Try = [&](Value *Start, Value *Bytes) {
    Found = B.CreateOr(
        B.CreateICmpULE(B.CreateSub(Address, AddressOf(Start)), Bytes), Found);
  };
  for (auto [Start, Bytes] : Wanted == Space::Local ? Locals : Privates)
    Try(Start, B.getInt64(Bytes));
  if (Wanted == Space::Local) {
    Value *Start = callBuiltin(B, Builtin::LocalMemory);
    Try(Start, readHiddenArgument(B, image::Source::LocalBytes));
  }
  return B.CreateAnd(Found, B.CreateIsNotNull(Address));
}

void llvm::scythe::lowerAddressTests(Function &Kernel, Argument *Captures) {
  SmallVector<CallInst *> Tests;
  for (Instruction &I : instructions(Kernel))
    if (builtinOf(I) == Builtin::IsLocal || builtinOf(I) == Builtin::IsPrivate)
      Tests.push_back(cast<CallInst>(&I));
  if (Tests.empty())
    return;
  const AddressTester Tester(Kernel, Captures);
  for (CallInst *Call : Tests) {
    Call->replaceAllUsesWith(Tester.test(
        *Call,
        builtinOf(*Call) == Builtin::IsLocal ? Space::Local : Space::Private));
    Call->eraseFromParent();
  }
}
