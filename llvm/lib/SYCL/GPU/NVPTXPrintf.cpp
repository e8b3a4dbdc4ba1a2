//===- NVPTXPrintf.cpp - printf on NVPTX ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "GPUPasses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;

/// vprintf takes the values side by side in memory, each naturally aligned.
static void packArguments(CallInst &Call) {
  IRBuilder<> B(&Call);
  SmallVector<Value *> Values(drop_begin(Call.args()));
  Value *Packed = ConstantPointerNull::get(B.getPtrTy());
  if (!Values.empty()) {
    auto *Layout = StructType::get(
        B.getContext(), map_to_vector(Values, std::mem_fn(&Value::getType)));
    AllocaInst *Slot = IRBuilder<>(&Call.getFunction()->getEntryBlock().front())
                           .CreateAlloca(Layout);
    Slot->setAlignment(Align(8));
    for (auto [Index, V] : enumerate(Values))
      B.CreateStore(V, B.CreateStructGEP(Layout, Slot, Index));
    Packed = Slot;
  }
  FunctionCallee Print = Call.getModule()->getOrInsertFunction(
      "vprintf", B.getInt32Ty(), B.getPtrTy(), B.getPtrTy());
  Value *Format = B.CreateAddrSpaceCast(Call.getArgOperand(0), B.getPtrTy());
  Call.replaceAllUsesWith(B.CreateCall(Print, {Format, Packed}));
  Call.eraseFromParent();
}

/// The driver knows no size_t, ptrdiff_t or intmax_t, which are all long.
static std::string withKnownLengths(StringRef Format) {
  std::string Result = Format.str();
  for (size_t At = Format.find('%'); At != StringRef::npos;
       At = Format.find('%', At + 1)) {
    At = Format.find_first_not_of("-+ #*.0123456789", At + 1);
    if (At == StringRef::npos)
      break;
    if (StringRef("ztj").contains(Format[At]))
      Result[At] = 'l';
  }
  return Result;
}

void llvm::scythe::lowerNVPTXPrintf(Module &M) {
  // Clang has already packed the calls that it knew for printf's.
  if (Function *Unpacked = M.getFunction("printf"))
    for (User *U : make_early_inc_range(Unpacked->users()))
      packArguments(*cast<CallInst>(U));
  Function *Print = M.getFunction("vprintf");
  if (!Print)
    return;
  for (User *U : Print->users()) {
    auto &Call = *cast<CallInst>(U);
    StringRef Format = literalOf(Call.getArgOperand(0)).value_or("");
    std::string Known = withKnownLengths(Format);
    if (Known == Format)
      continue;
    IRBuilder<> B(&Call);
    Value *Text = B.CreateGlobalString(Known, "format", GlobalAddressSpace);
    Call.setArgOperand(0, B.CreateAddrSpaceCast(Text, B.getPtrTy()));
  }
}
