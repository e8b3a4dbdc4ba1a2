//===- LowerDeviceGlobals.cpp - Addresses of device globals ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A variable inside an image would be one copy for each source file, so the
/// runtime allocates device globals and passes their addresses.
//===----------------------------------------------------------------------===//

#include "llvm/IR/Module.h"
#include "llvm/IR/ReplaceConstant.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;
using namespace llvm::scythe;

static Value *loadAddress(Function &User, const GlobalVariable &Variable,
                          uint64_t Slot) {
  IRBuilder<> B(&User.getEntryBlock(), User.getEntryBlock().begin());
  Type *Pointer = B.getPtrTy(genericAddressSpace(*User.getParent()));
  Value *Table = readHiddenArgument(B, image::Source::DeviceGlobals);
  LoadInst *Address = B.CreateAlignedLoad(
      Pointer, B.CreateConstInBoundsGEP1_64(B.getInt64Ty(), Table, Slot),
      Align(sizeof(uint64_t)));
  Address->setMetadata(LLVMContext::MD_invariant_load,
                       MDNode::get(B.getContext(), {}));
  return B.CreateAddrSpaceCast(Address, Variable.getType());
}

std::vector<uint64_t> llvm::scythe::lowerDeviceGlobals(Module &M) {
  std::vector<uint64_t> Digests;
  for (GlobalVariable &Variable : make_early_inc_range(M.globals())) {
    StringRef Name = Variable.getName();
    uint64_t Digest = 0;
    if (!Name.consume_front(DeviceGlobalPrefix) ||
        Name.getAsInteger(16, Digest))
      continue;
    convertUsersOfConstantsToInstructions(&Variable);
    DenseMap<Function *, Value *> Addresses;
    for (Use &U : make_early_inc_range(Variable.uses())) {
      auto *I = dyn_cast<Instruction>(U.getUser());
      if (!I) {
        M.getContext().emitError(
            "device code cannot use a constant that holds the address of a "
            "device_global; name the device_global itself");
        return {};
      }
      Value *&Address = Addresses[I->getFunction()];
      if (!Address)
        Address = loadAddress(*I->getFunction(), Variable, Digests.size());
      U.set(Address);
    }
    Digests.push_back(Digest);
    Variable.eraseFromParent();
  }
  return Digests;
}
