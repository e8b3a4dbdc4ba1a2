//===- FunctionAddresses.cpp - Numbers in place of addresses --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang's code generator has no hook for calls, so three of its features say
/// what the IR does not. KCFI tags functions and calls through pointers with
/// their types. An OpenMP assumption on a virtual function shows on it and on
/// its calls. And each load of a pointer to a vtable has one name.
//===----------------------------------------------------------------------===//

#include "FunctionAddresses.h"
#include "clang/AST/Attr.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/ClassHierarchy.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/StructuralHash.h"
#include "llvm/SYCL/IndirectCalls.h"

using namespace clang::scythe;
using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral RootPrefix = "scythe.root.";

void FunctionAddresses::prepareVirtualFunctionsOf(const CXXRecordDecl &Class) {
  if (!Prepared.insert(&Class).second)
    return;
  for (const CXXBaseSpecifier &Base : Class.bases())
    prepareVirtualFunctionsOf(*Base.getType()->getAsCXXRecordDecl());
  for (CXXMethodDecl *Method : Class.methods()) {
    if (!Method->isVirtual() || Method->isDeleted())
      continue;
    // Its slot would otherwise bring in host code.
    if (!Checker.isCalled(*Method) && !Method->isPureVirtual())
      LeftOut.push_back(Method->getCanonicalDecl());
    // Only then does Clang write the thunks of another file's function.
    if (Checker.isCalled(*Method) && !Method->hasBody() &&
        !Method->isPureVirtual() &&
        Clang.getCodeGenOpts().OptimizationLevel == 0)
      Clang.getCodeGenOpts().OptimizationLevel = 1;
    for (const CXXMethodDecl *Root : rootsOf(*Method)) {
      const std::string Tag =
          RootPrefix.str() + utostr((Digest() << readableName(*Root)).value());
      for (FunctionDecl *Declared : Method->redecls())
        Declared->addAttr(
            OMPAssumeAttr::CreateImplicit(Class.getASTContext(), Tag));
    }
  }
}

FunctionAddresses::FunctionAddresses(CompilerInstance &Clang,
                                     const DeviceCodeChecker &Checker)
    : Clang(Clang), Checker(Checker) {
  const Adjustments &ToAdjust = Checker.adjustments();
  if (!ToAdjust.UsesAddresses && ToAdjust.DynamicClasses.empty())
    return;
  Clang.getLangOpts().Sanitize.set(SanitizerKind::KCFI, true);
  CodeGenOptions &CodeGen = Clang.getCodeGenOpts();
  CodeGen.DiscardValueNames = CodeGen.StrictVTablePointers = false;
  for (const CXXRecordDecl *Class : ToAdjust.DynamicClasses)
    prepareVirtualFunctionsOf(*Class);
  for (CXXMethodDecl *Method : LeftOut)
    Method->setDeletedAsWritten();
}

FunctionAddresses::~FunctionAddresses() {
  for (CXXMethodDecl *Method : LeftOut)
    Method->setDeletedAsWritten(false);
}

/// What a virtual function, or a call of one, overrides.
static SmallVector<uint64_t, 2> rootTagsOf(const AttributeList &Attributes) {
  SmallVector<uint64_t, 2> Tags;
  for (StringRef Word :
       split(Attributes.getFnAttr("llvm.assume").getValueAsString(), ','))
    if (uint64_t Tag = 0; Word.consume_front(RootPrefix) &&
                          to_integer(Word, Tag) && !is_contained(Tags, Tag))
      Tags.push_back(Tag);
  return Tags;
}

static uint64_t typeTagOf(const Function &F) {
  const MDNode *Hash = F.getMetadata(LLVMContext::MD_kcfi_type);
  return Hash ? mdconst::extract<ConstantInt>(Hash->getOperand(0))
                    ->getZExtValue()
              : AnyTag;
}

static bool isAddressUse(const Use &U) {
  const auto *Call = dyn_cast<CallBase>(U.getUser());
  return !(Call && Call->isCallee(&U)) && !isa<GlobalAlias>(U.getUser());
}

/// A cast between address spaces could change the bits, so none may stay.
static void replaceAddress(Constant &Old, uint64_t Number,
                           const DataLayout &Layout) {
  for (User *U : to_vector(Old.users())) {
    auto *Derived = dyn_cast<ConstantExpr>(U);
    auto *Step = dyn_cast_or_null<GEPOperator>(Derived);
    APInt Offset(64, 0);
    if (Derived && (Step ? Step->accumulateConstantOffset(Layout, Offset)
                         : Derived->isCast()))
      replaceAddress(*Derived, Number + Offset.getZExtValue(), Layout);
  }
  Constant *Bits = ConstantInt::get(Type::getInt64Ty(Old.getContext()), Number);
  Old.removeDeadConstantUsers();
  if (Old.getType()->isPointerTy())
    Old.replaceUsesWithIf(ConstantExpr::getIntToPtr(Bits, Old.getType()),
                          isAddressUse);
  else if (Old.getType() == Bits->getType())
    Old.replaceAllUsesWith(Bits);
}

namespace {

class Numbering {
public:
  Numbering(llvm::Module &M, bool DeletesVirtually)
      : M(M), DeletesVirtually(DeletesVirtually) {}

  void run();

private:
  uint64_t addressOf(const GlobalValue &Symbol);
  void addSlot(uint64_t Address, Constant &Slot);
  void numberVTable(GlobalVariable &Table);
  void replaceLoadsFrom(Instruction &VTable);
  void replaceCall(CallInst &Call);

  llvm::Module &M;
  const bool DeletesVirtually;
  std::optional<uint64_t> FileDigest;
  std::vector<AddressRow> Rows;
  SmallPtrSet<const Value *, 16> SlotAddresses;
};

} // namespace

uint64_t Numbering::addressOf(const GlobalValue &Symbol) {
  Digest Key;
  Key << Symbol.getName();
  // Another file may have its own under that name.
  if (Symbol.hasLocalLinkage()) {
    if (!FileDigest)
      FileDigest = (Digest() << M.getSourceFileName()
                             << StructuralHash(M, /*DetailedHash=*/true))
                       .value();
    Key << *FileDigest;
  }
  // No x86-64 address starts with these bits. The lowest one would mark a
  // pointer to a member as virtual.
  return uint64_t(1) << 62 | Key.value() >> 6 << 3;
}

void Numbering::addSlot(uint64_t Address, Constant &Slot) {
  auto *F = dyn_cast<Function>(Slot.stripPointerCastsAndAliases());
  if (!F) {
    const auto *Offset = Slot.isNullValue()
                             ? nullptr
                             : dyn_cast<ConstantInt>(Slot.getOperand(0));
    Rows.push_back({Address, Offset ? Offset->getZExtValue() : 0});
    return;
  }
  // The deleting destructor would bring in the host's operator delete.
  if (F->getName().starts_with("__cxa_") ||
      (F->getName().ends_with("D0Ev") && !DeletesVirtually))
    return;
  const auto Tags = rootTagsOf(F->getAttributes());
  for (const uint64_t Tag : Tags.empty() ? ArrayRef(AnyTag) : ArrayRef(Tags))
    Rows.push_back({Address, Tag, F});
}

void Numbering::numberVTable(GlobalVariable &Table) {
  const uint64_t Start = addressOf(Table);
  uint64_t Address = Start;
  if (Table.hasInitializer())
    for (unsigned Part = 0;
         Constant *Slots = Table.getInitializer()->getAggregateElement(Part);
         ++Part)
      for (unsigned Index = 0;
           Constant *Slot = Slots->getAggregateElement(Index);
           ++Index, Address += sizeof(uint64_t))
        addSlot(Address, *Slot);
  replaceAddress(Table, Start, M.getDataLayout());
  Table.eraseFromParent();
}

/// The address of a slot stands for the function in it.
void Numbering::replaceLoadsFrom(Instruction &VTable) {
  for (User *U : to_vector(VTable.users())) {
    if (auto *Step = dyn_cast<GetElementPtrInst>(U)) {
      Step->setNoWrapFlags(GEPNoWrapFlags::none());
      replaceLoadsFrom(*Step);
    } else if (auto *Load = dyn_cast<LoadInst>(U)) {
      IRBuilder<> B(Load);
      Value *Address = B.CreatePtrToInt(&VTable, B.getInt64Ty());
      Value *Held = Load->getType()->isPointerTy()
                        ? B.CreateIntToPtr(Address, Load->getType())
                        : B.CreateCall(declareVTableOffset(M), Address);
      SlotAddresses.insert(Held);
      Load->replaceAllUsesWith(Held);
      Load->eraseFromParent();
    }
  }
}

void Numbering::replaceCall(CallInst &Call) {
  Value *Callee = Call.getCalledOperand();
  const auto *OfMember = dyn_cast<PHINode>(Callee);
  const bool IsVirtual = SlotAddresses.contains(Callee);
  uint64_t Tag = AnyTag;
  if (const auto Roots = rootTagsOf(Call.getAttributes());
      IsVirtual && !Roots.empty())
    Tag = Roots.front();
  // An overrider's type need not be that of a pointer to the member.
  else if (auto Hash = Call.getOperandBundle(LLVMContext::OB_kcfi);
           Hash &&
           !(OfMember && SlotAddresses.contains(OfMember->getIncomingValue(0))))
    Tag = cast<ConstantInt>(Hash->Inputs[0])->getZExtValue();
  IRBuilder<> B(&Call);
  SmallVector<Value *> Arguments = {B.CreatePtrToInt(Callee, B.getInt64Ty())};
  append_range(Arguments, Call.args());
  Call.replaceAllUsesWith(B.CreateCall(
      declareIndirectCall(M, Call.getFunctionType(), Tag, IsVirtual),
      Arguments));
  Call.eraseFromParent();
}

static bool loadsVTable(const Instruction &I) {
  return isa<LoadInst>(I) && I.getName().rtrim("0123456789") == "vtable";
}

void Numbering::run() {
  for (GlobalVariable &Table : make_early_inc_range(M.globals()))
    if (Table.getName().starts_with("_ZTV") ||
        Table.getName().starts_with("_ZTC"))
      numberVTable(Table);
  for (Function &F : M) {
    for (Instruction &I : instructions(F))
      if (loadsVTable(I))
        replaceLoadsFrom(I);
    for (Instruction &I : make_early_inc_range(instructions(F)))
      if (auto *Call = dyn_cast<CallInst>(&I);
          Call && !Call->isInlineAsm() &&
          !isa<GlobalValue>(Call->getCalledOperand()))
        replaceCall(*Call);
  }
  for (Function &F : M) {
    F.removeDeadConstantUsers();
    if (any_of(F.uses(), isAddressUse)) {
      Rows.push_back({addressOf(F), typeTagOf(F), &F});
      replaceAddress(F, Rows.back().Address, M.getDataLayout());
    }
  }
  // The order of a module's symbols depends on the header cache.
  llvm::sort(Rows);
  AddressTable::write(M, Rows);
}

static void removeTags(llvm::Module &M) {
  for (Function &F : M) {
    F.eraseMetadata(LLVMContext::MD_kcfi_type);
    F.removeFnAttr("llvm.assume");
  }
  // It defines a symbol for the type of each function of another file.
  M.setModuleInlineAsm("");
  NamedMDNode *Flags = M.getModuleFlagsMetadata();
  const SmallVector<MDNode *> All(Flags->operands());
  Flags->clearOperands();
  for (MDNode *Flag : All)
    if (!cast<MDString>(Flag->getOperand(1))->getString().starts_with("kcfi"))
      Flags->addOperand(Flag);
}

void FunctionAddresses::number(llvm::Module &M) const {
  Numbering(M, Checker.adjustments().DeletesVirtually).run();
  if (Clang.getLangOpts().Sanitize.has(SanitizerKind::KCFI))
    removeTags(M);
}
