//===- IndirectCalls.cpp - Calls through numbers --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/IndirectCalls.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral TableName = "scythe.addresses",
                               OffsetName = "scythe.vtable_offset",
                               CallPrefix = "scythe.indirect.",
                               VirtualPrefix = "scythe.virtual.",
                               TagName = "scythe-tag";

AddressTable::AddressTable(const Module &M) {
  const GlobalVariable *Table = M.getNamedGlobal(TableName);
  if (!Table)
    return;
  for (const Value *Fields : Table->getInitializer()->operand_values()) {
    auto Field = [&](unsigned Index) {
      return cast<Constant>(Fields)->getAggregateElement(Index);
    };
    Rows.push_back({cast<ConstantInt>(Field(0))->getZExtValue(),
                    cast<ConstantInt>(Field(1))->getZExtValue(),
                    dyn_cast<Function>(Field(2))});
  }
  sort(Rows);
}

void AddressTable::write(Module &M, ArrayRef<AddressRow> Rows) {
  if (Rows.empty())
    return;
  IRBuilder<> B(M.getContext());
  SmallVector<Constant *> Elements;
  for (const AddressRow &Row : Rows)
    Elements.push_back(ConstantStruct::getAnon(
        {B.getInt64(Row.Address), B.getInt64(Row.Value),
         Row.Callee ? Row.Callee : Constant::getNullValue(B.getPtrTy())}));
  auto *Array = ArrayType::get(Elements.front()->getType(), Elements.size());
  new GlobalVariable(M, Array, /*isConstant=*/true,
                     GlobalValue::AppendingLinkage,
                     ConstantArray::get(Array, Elements), TableName);
}

void AddressTable::erase(Module &M) {
  if (GlobalVariable *Table = M.getNamedGlobal(TableName))
    Table->eraseFromParent();
}

static bool mayReach(const Function &Placeholder, const AddressRow &Row) {
  const bool IsOffset = Placeholder.getName() == OffsetName;
  if (IsOffset || !Row.Callee)
    return IsOffset && !Row.Callee;
  const uint64_t Tag = Placeholder.getFnAttributeAsParsedInteger(TagName);
  const FunctionType *Wanted = Placeholder.getFunctionType();
  return (Tag == Row.Value || Tag == AnyTag || Row.Value == AnyTag) &&
         Wanted->getReturnType() == Row.Callee->getReturnType() &&
         Wanted->params().drop_front() ==
             Row.Callee->getFunctionType()->params();
}

ArrayRef<const AddressRow *>
AddressTable::rowsFor(const Function &Placeholder) {
  auto [Entry, IsNew] = Reachable.try_emplace(&Placeholder);
  std::vector<const AddressRow *> &Found = Entry->second;
  if (IsNew)
    for (const AddressRow &Row : Rows)
      if (mayReach(Placeholder, Row) &&
          (Found.empty() || Found.back()->Address != Row.Address))
        Found.push_back(&Row);
  return Found;
}

const AddressRow *AddressTable::find(const Function &Placeholder,
                                     uint64_t Address) {
  const ArrayRef<const AddressRow *> All = rowsFor(Placeholder);
  const auto *Found = partition_point(
      All, [&](const AddressRow *Row) { return Row->Address < Address; });
  return Found != All.end() && (*Found)->Address == Address ? *Found : nullptr;
}

static Function *declare(Module &M, StringRef Name, Type *Result,
                         ArrayRef<Type *> Parameters) {
  SmallVector<Type *> Types = {Type::getInt64Ty(M.getContext())};
  append_range(Types, Parameters);
  auto *Placeholder = cast<Function>(
      M.getOrInsertFunction(Name, FunctionType::get(Result, Types, false))
          .getCallee());
  Placeholder->setDoesNotThrow();
  return Placeholder;
}

Function *llvm::scythe::declareIndirectCall(Module &M, FunctionType *Callee,
                                            uint64_t Tag, bool IsVirtual) {
  std::string Key = utostr(Tag);
  raw_string_ostream(Key) << *Callee;
  Function *Placeholder = declare(
      M,
      ((IsVirtual ? VirtualPrefix : CallPrefix) + utohexstr(xxh3_64bits(Key)))
          .str(),
      Callee->getReturnType(), Callee->params());
  Placeholder->addFnAttr(TagName, utostr(Tag));
  return Placeholder;
}

Function *llvm::scythe::declareVTableOffset(Module &M) {
  Function *Placeholder =
      declare(M, OffsetName, Type::getInt64Ty(M.getContext()), {});
  Placeholder->setDoesNotAccessMemory();
  return Placeholder;
}

bool llvm::scythe::isVirtual(const Function &Placeholder) {
  return Placeholder.getName().starts_with(VirtualPrefix) ||
         Placeholder.getName() == OffsetName;
}

bool llvm::scythe::isPlaceholder(const Function &F) {
  return F.isDeclaration() &&
         (F.getName().starts_with(CallPrefix) || isVirtual(F));
}

bool llvm::scythe::callsPlaceholder(const Instruction &I) {
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  return Callee && isPlaceholder(*Callee);
}

Value *llvm::scythe::emitRow(IRBuilderBase &B, const AddressRow &Row,
                             ArrayRef<Value *> Arguments) {
  if (!Row.Callee)
    return B.getInt64(Row.Value);
  CallInst *Call = B.CreateCall(Row.Callee, Arguments.drop_front());
  Call->setCallingConv(Row.Callee->getCallingConv());
  Call->setAttributes(
      Row.Callee->getAttributes().removeFnAttributes(B.getContext()));
  return Call;
}
