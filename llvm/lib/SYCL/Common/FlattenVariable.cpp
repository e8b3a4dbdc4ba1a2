//===- FlattenVariable.cpp - A variable as an array of words --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ConstantFolding.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// The contents of a variable.
class Contents {
public:
  explicit Contents(GlobalVariable &Variable)
      : Variable(Variable), Layout(Variable.getDataLayout()),
        Bytes(alignTo(std::max<uint64_t>(
                          Layout.getTypeAllocSize(Variable.getValueType()), 1),
                      8),
              '\0') {
    add(Variable.getInitializer(), 0);
  }

  Constant *words();
  /// Null unless the contents hold addresses. The function stores them.
  Function *createFiller();

private:
  void add(Constant *C, uint64_t Offset);

  GlobalVariable &Variable;
  const DataLayout &Layout;
  std::string Bytes;
  SmallVector<std::pair<uint64_t, Constant *>> Addresses;
};

} // namespace

void Contents::add(Constant *C, uint64_t Offset) {
  auto AddBits = [&](const APInt &Bits) {
    StoreIntToMemory(Bits, reinterpret_cast<uint8_t *>(&Bytes[Offset]),
                     divideCeil(Bits.getBitWidth(), 8));
  };
  if (C->isNullValue() || isa<UndefValue>(C))
    return;
  if (C->getType()->isPointerTy())
    C = ConstantFoldCastOperand(Instruction::PtrToInt, C,
                                Type::getInt64Ty(C->getContext()), Layout);
  if (auto *Data = dyn_cast<ConstantDataSequential>(C)) {
    copy(Data->getRawDataValues(), &Bytes[Offset]);
  } else if (auto *Record = dyn_cast<StructType>(C->getType())) {
    for (unsigned Index : seq(Record->getNumElements()))
      add(C->getAggregateElement(Index),
          Offset + Layout.getStructLayout(Record)->getElementOffset(Index));
  } else if (C->getType()->isArrayTy() || C->getType()->isVectorTy()) {
    for (unsigned Index = 0; Constant *Element = C->getAggregateElement(Index);
         ++Index)
      add(Element,
          Offset + Index * Layout.getTypeAllocSize(Element->getType()));
  } else if (auto *Integer = dyn_cast<ConstantInt>(C)) {
    AddBits(Integer->getValue());
  } else if (auto *Real = dyn_cast<ConstantFP>(C)) {
    AddBits(Real->getValue().bitcastToAPInt());
  } else {
    Addresses.emplace_back(Offset, C);
  }
}

Constant *Contents::words() {
  // An instruction of SPIR-V has fewer than 65,536 operands.
  constexpr uint64_t LongestRow = 1024;
  Type *Word = Type::getInt64Ty(Variable.getContext());
  if (isa<UndefValue>(Variable.getInitializer()))
    return PoisonValue::get(ArrayType::get(Word, Bytes.size() / 8));
  uint64_t RowBytes = std::min<uint64_t>(Bytes.size(), LongestRow * 8);
  Bytes.resize(alignTo(Bytes.size(), RowBytes));
  SmallVector<Constant *> Rows;
  for (StringRef Rest = Bytes; !Rest.empty(); Rest = Rest.drop_front(RowBytes))
    Rows.push_back(ConstantDataArray::getRaw(Rest.take_front(RowBytes),
                                             RowBytes / 8, Word));
  return Rows.size() == 1
             ? Rows.front()
             : ConstantArray::get(
                   ArrayType::get(Rows[0]->getType(), Rows.size()), Rows);
}

/// Work-items that race to fill the variable all store the same values.
Function *Contents::createFiller() {
  if (Addresses.empty())
    return nullptr;
  Module &M = *Variable.getParent();
  IRBuilder<> B(M.getContext());
  auto *Filled = new GlobalVariable(
      M, B.getInt32Ty(), /*isConstant=*/false, GlobalValue::InternalLinkage,
      B.getInt32(0), "filled", nullptr, GlobalValue::NotThreadLocal,
      Variable.getAddressSpace());
  Function *Filler = Function::Create(FunctionType::get(B.getVoidTy(), false),
                                      GlobalValue::InternalLinkage, "fill", M);
  if (M.getTargetTriple().isSPIROrSPIRV())
    Filler->setCallingConv(CallingConv::SPIR_FUNC);
  auto NewBlock = [&] {
    return BasicBlock::Create(M.getContext(), "", Filler);
  };
  BasicBlock *Check = NewBlock(), *Fill = NewBlock(), *Done = NewBlock();
  SyncScope::ID Device = M.getContext().getOrInsertSyncScopeID("device");

  B.SetInsertPoint(Check);
  LoadInst *IsFilled = B.CreateLoad(B.getInt32Ty(), Filled);
  IsFilled->setAtomic(AtomicOrdering::Acquire, Device);
  B.CreateCondBr(B.CreateIsNull(IsFilled), Fill, Done);
  B.SetInsertPoint(Fill);
  for (auto [Offset, Address] : Addresses)
    B.CreateAlignedStore(Address, B.CreatePtrAdd(&Variable, B.getInt64(Offset)),
                         commonAlignment(Align(8), Offset));
  B.CreateStore(B.getInt32(1), Filled)
      ->setAtomic(AtomicOrdering::Release, Device);
  B.CreateBr(Done);
  ReturnInst::Create(M.getContext(), Done);
  return Filler;
}

static SmallVector<Function *> kernelsThatReach(GlobalVariable &Variable) {
  SmallVector<Function *> Kernels;
  SetVector<Value *> Reaching;
  Reaching.insert(&Variable);
  for (size_t Next = 0; Next < Reaching.size(); ++Next) {
    if (auto *F = dyn_cast<Function>(Reaching[Next]); F && isKernel(*F))
      Kernels.push_back(F);
    for (User *U : Reaching[Next]->users())
      Reaching.insert(isa<Instruction>(U) ? cast<Instruction>(U)->getFunction()
                                          : U);
  }
  return Kernels;
}

void llvm::scythe::flattenVariable(GlobalVariable &Variable) {
  Variable.setAlignment(std::max(
      Variable.getDataLayout().getPreferredAlign(&Variable), Align(8)));
  Contents Flat(Variable);
  Variable.replaceInitializer(Flat.words());
  Function *Filler = Flat.createFiller();
  if (!Filler)
    return;
  Variable.setConstant(false);
  for (Function *Kernel : kernelsThatReach(Variable)) {
    IRBuilder<> B(Kernel->getContext());
    B.SetInsertPointPastAllocas(Kernel);
    B.CreateCall(Filler)->setCallingConv(Filler->getCallingConv());
  }
}
