//===- LowerIndirectCalls.cpp - Choose among direct calls -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A switch over the addresses that device code can know takes the place of a
/// jump. Every target can run that, and any other address is a fault.
//===----------------------------------------------------------------------===//

#include "CallHelpers.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/IndirectCalls.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"

using namespace llvm;
using namespace llvm::scythe;

using Candidates = std::vector<const AddressRow *>;

/// The numbers among which \p Address is chosen, or nothing if that cannot be
/// told.
static std::optional<SmallVector<uint64_t>> possibleValuesOf(Value &Address) {
  constexpr size_t MostValues = 4096;
  SmallVector<uint64_t> Numbers;
  SmallSetVector<Value *, 16> Sources;
  Sources.insert(&Address);
  for (size_t Next = 0; Next < Sources.size(); ++Next) {
    Value *V = Sources[Next];
    auto *Load = dyn_cast<LoadInst>(V);
    auto *Table = Load ? dyn_cast<GlobalVariable>(
                             getUnderlyingObject(Load->getPointerOperand()))
                       : nullptr;
    if (auto *Number = dyn_cast<ConstantInt>(V))
      Numbers.push_back(Number->getLimitedValue());
    else if (auto *Choice = dyn_cast<SelectInst>(V))
      Sources.insert_range(drop_begin(Choice->operand_values()));
    else if (isa<PHINode, PtrToIntOperator, ConstantAggregate>(V) ||
             Operator::getOpcode(V) == Instruction::IntToPtr)
      Sources.insert_range(cast<User>(V)->operand_values());
    else if (Table && Table->isConstant() && Table->hasInitializer())
      Sources.insert(Table->getInitializer());
    else if (!isa<Constant>(V) || isa<ConstantDataSequential>(V) ||
             Next > MostValues)
      return std::nullopt;
  }
  sort(Numbers);
  Numbers.erase(unique(Numbers), Numbers.end());
  return Numbers;
}

/// Each function that is left out spares the kernel its code, its aspects and
/// perhaps a stack.
static Candidates candidatesOf(CallInst &Call, AddressTable &Table) {
  const Function &Placeholder = *Call.getCalledFunction();
  const auto Addresses = possibleValuesOf(*Call.getArgOperand(0));
  if (!Addresses)
    return Table.rowsFor(Placeholder);
  Candidates Rows;
  for (const uint64_t Address : *Addresses)
    if (const AddressRow *Row = Table.find(Placeholder, Address))
      Rows.push_back(Row);
  return Rows;
}

static bool readsAddressFromCaptures(CallInst &Call) {
  using namespace PatternMatch;
  Function &Caller = *Call.getFunction();
  if (!isKernel(Caller) ||
      cantFail(KernelInfo::readFrom(Caller)).HasMutableMembers)
    return false;
  Value *Address = Call.getArgOperand(0);
  match(Address, m_PtrToInt(m_Value(Address)));
  const auto *Load = dyn_cast<LoadInst>(getUnderlyingObject(Address));
  return Load &&
         getUnderlyingObject(Load->getPointerOperand()) == Caller.getArg(0);
}

static Function &createDispatcher(CallInst &Call, const Candidates &Rows) {
  LLVMContext &Context = Call.getContext();
  IRBuilder<> B(Context);
  Function &Dispatcher = createHelper(
      HelperKind::Dispatcher, Call.getFunctionType(), *Call.getFunction(), B);
  auto NewBlock = [&] { return BasicBlock::Create(Context, "", &Dispatcher); };
  const SmallVector<Value *> Arguments(make_pointer_range(Dispatcher.args()));
  SwitchInst *Switch = B.CreateSwitch(Arguments.front(), NewBlock());
  B.SetInsertPoint(Switch->getDefaultDest());
  emitExplainedFault(
      B, isVirtual(*Call.getCalledFunction())
             ? "used a polymorphic object that came from the host, or whose "
               "class has no device code in this file"
             : "called through a function pointer that is null, came from the "
               "host, or leads to no function of its type whose address this "
               "file's device code takes");

  DenseMap<std::pair<Function *, uint64_t>, BasicBlock *> Cases;
  for (const AddressRow *Row : Rows) {
    BasicBlock *&Case = Cases[{Row->Callee, Row->Callee ? 0 : Row->Value}];
    if (!Case) {
      B.SetInsertPoint(Case = NewBlock());
      Value *Result = emitRow(B, *Row, Arguments);
      Result->getType()->isVoidTy() ? B.CreateRetVoid() : B.CreateRet(Result);
    }
    Switch->addCase(B.getInt64(Row->Address), Case);
  }
  return Dispatcher;
}

void llvm::scythe::lowerIndirectCalls(Module &M) {
  AddressTable Table(M);
  for (Function &Placeholder : M) {
    if (!isPlaceholder(Placeholder))
      continue;
    std::map<Candidates, Function *> Dispatchers;
    for (User *U : to_vector(Placeholder.users())) {
      CallInst &Call = *cast<CallInst>(U);
      if (readsAddressFromCaptures(Call))
        reportError(Call, Twine("device code cannot ") +
                              (isVirtual(Placeholder)
                                   ? "use a polymorphic object"
                                   : "call through a function pointer") +
                              " that the kernel captures from the host");
      const Candidates Rows = candidatesOf(Call, Table);
      Function *&Dispatcher = Dispatchers[Rows];
      if (!Dispatcher)
        Dispatcher = &createDispatcher(Call, Rows);
      Call.setCalledFunction(Dispatcher);
      Call.setCallingConv(Dispatcher->getCallingConv());
    }
  }
  AddressTable::erase(M);
  ModuleAnalysisManager NoAnalyses;
  GlobalDCEPass().run(M, NoAnalyses);
}
