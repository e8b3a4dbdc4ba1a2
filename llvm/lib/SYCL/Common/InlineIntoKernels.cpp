//===- InlineIntoKernels.cpp - Forced and early inlining ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A collective must stand in its kernel, so its callers are inlined. Other
/// builtins are cheaper there, but not at any price: copies of copies grow
/// exponentially with the depth of the calls. Callees go first and are tidied
/// before they are copied. No pass here combines instructions: that would lose
/// the field types that buildEntryPoints reads.
//===----------------------------------------------------------------------===//

#include "../Hierarchy/Hierarchy.h"
#include "CallHelpers.h"
#include "Failures.h"
#include "OpenLoops.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/IndirectCalls.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
#include "llvm/Transforms/Scalar/GVN.h"
#include "llvm/Transforms/Scalar/InstSimplifyPass.h"
#include "llvm/Transforms/Scalar/SROA.h"
#include "llvm/Transforms/Scalar/SimplifyCFG.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/Local.h"

using namespace llvm;
using namespace llvm::scythe;

/// In instructions. Past these, LLVM's own inliner decides.
static constexpr unsigned LargeCallee = 600, LargeCaller = 50000;
/// What all the copies of a large function that reads builtins may take.
static constexpr uint64_t MostCopied = 20000;
/// What a function may grow to for the sake of its collectives.
static constexpr unsigned HugeCaller = 500000;
/// LLVM takes time in the square of a function's loops.
static constexpr unsigned MostCopiedLoops = 200;
/// A callee that has shown may call indirectly in turn, without end.
static constexpr unsigned MostRounds = 16;

namespace {

/// How much a function depends on being inlined.
enum class Urge { None, Prefers, Must };

class Inliner {
public:
  Inliner(Module &M, bool Optimize) : M(M), Optimize(Optimize), Addresses(M) {
    PassBuilder Builder;
    Builder.registerModuleAnalyses(ModuleAnalyses);
    Builder.registerFunctionAnalyses(Analyses);
    Tidy.addPass(SROAPass(SROAOptions::ModifyCFG));
    Tidy.addPass(InstSimplifyPass());
    Tidy.addPass(SimplifyCFGPass());
    ForwardStores.addPass(GVNPass(GVNOptions().setPRE(false)));
    Analyses.registerPass(
        [&] { return ModuleAnalysisManagerFunctionProxy(ModuleAnalyses); });
  }

  void run(ArrayRef<Function *> Kernels) {
    for (Function *Kernel : Kernels)
      summarize(*Kernel);
    for (const AddressRow &Row : Addresses.rows())
      if (Row.Callee)
        summarize(*Row.Callee);
    GlobalDCEPass().run(M, ModuleAnalyses);
  }

private:
  struct Summary {
    bool InProgress = false;
    Urge ToInline = Urge::None;
    unsigned Size = 0, Uses = 0, CopiedLoops = 0;
  };

  Summary summarize(Function &F);
  void inlineCallees(Function &F, Summary &Caller);
  bool resolveIndirectCalls(Function &F);
  Urge urgeOf(const CallInst &Call) const;
  bool isWorthInlining(const CallInst &Call, const Summary &Caller,
                       const Summary &Callee) const;
  bool exceedsLoopBudget(const CallInst &Call, Summary &Caller,
                         const Summary &Callee);

  Module &M;
  bool Optimize, HasFailed = false;
  AddressTable Addresses;
  /// Every cycle of calls has one of these, which stays for lowerRecursion.
  SmallPtrSet<Function *, 4> Recursive;
  DenseMap<Function *, Summary> Summaries;
  DenseMap<Function *, OpenLoops> Loops;
  FunctionAnalysisManager Analyses;
  ModuleAnalysisManager ModuleAnalyses;
  FunctionPassManager Tidy, ForwardStores;
};

} // namespace

/// The table of addresses may use \p F too, and does so once for each row.
static bool isCalledOnce(const Function &F) {
  return hasNItems(F.user_begin(), F.user_end(), 1,
                   [](const User *U) { return isa<CallInst>(U); });
}

/// What a call that stays means for the function around it.
Urge Inliner::urgeOf(const CallInst &Call) const {
  Function *Callee = Call.getCalledFunction();
  if (!Callee)
    return Urge::None;
  if (isWorkItemScope(*Callee))
    return Urge::Must;
  // A text must be a literal where it is used, and a caller may make it one.
  if (isFailureFunction(*Callee))
    return any_of(Call.args(),
                  [](Value *Argument) {
                    return Argument->getType()->isPointerTy() &&
                           !literalOf(Argument);
                  })
               ? Urge::Prefers
               : Urge::None;
  if (Callee->isDeclaration() && Callee->getName() == "printf")
    return Urge::Prefers;
  const std::optional<Builtin> Id = builtinOf(*Callee);
  if (!Id || kindOf(*Id) == BuiltinKind::Pure)
    return Urge::None;
  return kindOf(*Id) == BuiltinKind::Query ? Urge::Prefers : Urge::Must;
}

bool Inliner::isWorthInlining(const CallInst &Call, const Summary &Caller,
                              const Summary &Callee) const {
  if (Callee.ToInline == Urge::Must || Call.hasFnAttr(Attribute::AlwaysInline))
    return true;
  if (Callee.ToInline == Urge::Prefers &&
      (Callee.Size < LargeCallee ||
       uint64_t(Callee.Size) * (Callee.Uses - 1) <= MostCopied))
    return true;
  if (!Optimize || Call.isNoInline())
    return false;
  return isCalledOnce(*Call.getCalledFunction()) ||
         (Callee.Size < LargeCallee && Caller.Size < LargeCaller);
}

/// Charges \p Caller for the loops that a small, shared callee would bring.
bool Inliner::exceedsLoopBudget(const CallInst &Call, Summary &Caller,
                                const Summary &Callee) {
  if (!Optimize || Callee.Uses < 2 || Callee.Size >= LargeCallee ||
      Callee.ToInline == Urge::Must || Call.hasFnAttr(Attribute::AlwaysInline))
    return false;
  Function *Target = Call.getCalledFunction();
  const unsigned Added =
      Loops.try_emplace(Target, *Target, Analyses).first->second.addedBy(Call);
  Caller.CopiedLoops += Added;
  return Added && Caller.CopiedLoops > MostCopiedLoops;
}

/// Returns whether any call became direct.
bool Inliner::resolveIndirectCalls(Function &F) {
  bool Resolved = false;
  for (Instruction &I : make_early_inc_range(instructions(F))) {
    if (!callsPlaceholder(I))
      continue;
    auto &Call = cast<CallInst>(I);
    const auto *Address = dyn_cast<ConstantInt>(Call.getArgOperand(0));
    const AddressRow *Row = Address ? Addresses.find(*Call.getCalledFunction(),
                                                     Address->getZExtValue())
                                    : nullptr;
    if (!Row)
      continue;
    IRBuilder<> B(&Call);
    Call.replaceAllUsesWith(
        emitRow(B, *Row, SmallVector<Value *>(Call.args())));
    Call.eraseFromParent();
    Resolved = true;
  }
  return Resolved;
}

void Inliner::inlineCallees(Function &F, Summary &Caller) {
  SmallVector<WeakVH, 16> Calls;
  for (Instruction &I : instructions(F))
    if (isa<CallInst>(I))
      Calls.push_back(&I);

  // Backwards, so that splitting a block moves no instruction twice.
  for (Value *Handle : reverse(Calls)) {
    auto *Call = cast_or_null<CallInst>(Handle);
    Function *Target = Call ? Call->getCalledFunction() : nullptr;
    if (!Target)
      continue;
    Summary Callee = summarize(*Target);
    if (Callee.InProgress)
      Recursive.insert(Target);
    if (Recursive.contains(Target))
      continue;
    // lowerHierarchy must still see which variables a work-item scope writes.
    if (HasFailed || Target->isDeclaration() || isWorkItemScope(*Target))
      continue;
    if (!Call->isNoInline() && exceedsLoopBudget(*Call, Caller, Callee)) {
      Call->setIsNoInline();
      continue;
    }
    if (!isWorthInlining(*Call, Caller, Callee))
      continue;
    if (Callee.ToInline == Urge::Must &&
        Caller.Size + Callee.Size > HugeCaller) {
      reportError(*Call,
                  "barriers and group functions must be inlined into their "
                  "kernel, which makes it longer than the limit of " +
                      Twine(HugeCaller) +
                      " instructions; call them from fewer places, such as in "
                      "a loop");
      HasFailed = true;
      continue;
    }
    InlineFunctionInfo Info;
    InlineResult Result = InlineFunction(*Call, Info, /*MergeAttributes=*/true,
                                         nullptr, /*InsertLifetime=*/Optimize);
    if (Result.isSuccess()) {
      Caller.Size += Callee.Size;
    } else if (Callee.ToInline == Urge::Must) {
      reportError(*Call, "cannot inline '" + demangle(Target->getName()) +
                             "' into its kernel: " + Result.getFailureReason());
    }
  }
}

Inliner::Summary Inliner::summarize(Function &F) {
  if (auto Known = Summaries.find(&F); Known != Summaries.end())
    return Known->second;
  Summary Result;
  if (F.isDeclaration())
    return Result;
  Result.Uses = std::max<unsigned>(count_if(F.users(), IsaPred<CallInst>), 1);

  Summaries[&F].InProgress = true;
  removeUnreachableBlocks(F);
  // A call through a known address becomes direct once it has been tidied.
  for (unsigned Round = 1;; ++Round) {
    inlineCallees(F, Result);
    const bool CallsIndirectly = any_of(instructions(F), callsPlaceholder);
    if (Optimize || CallsIndirectly)
      Tidy.run(F, Analyses);
    if (Optimize && CallsIndirectly)
      ForwardStores.run(F, Analyses);
    Analyses.clear(F, F.getName());
    Result.Size = F.getInstructionCount();
    if (!CallsIndirectly || Round == MostRounds || !resolveIndirectCalls(F))
      break;
  }
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      Result.ToInline = std::max(Result.ToInline, urgeOf(*Call));
  return Summaries[&F] = Result;
}

void llvm::scythe::inlineIntoKernels(Module &M, bool Optimize) {
  for (GlobalAlias &Alias : make_early_inc_range(M.aliases())) {
    Alias.replaceAllUsesWith(Alias.getAliasee());
    Alias.eraseFromParent();
  }
  // An image is a whole program. LLVM's InternalizePass would keep comdats, and
  // what llvm.used lists.
  for (Function &F : M) {
    F.setComdat(nullptr);
    if (isKernel(F))
      F.setLinkage(GlobalValue::ExternalLinkage);
    else if (!F.isDeclaration())
      F.setLinkage(GlobalValue::InternalLinkage);
  }
  Inliner(M, Optimize).run(kernelsOf(M));
}

void llvm::scythe::inlineLoweredCalls(Module &M, bool Optimize) {
  SetVector<Function *> Changed;
  for (Function &F : M)
    if (helperKindOf(F))
      Changed.insert(&F);
  for (size_t Next = 0; Next < Changed.size(); ++Next)
    for (User *U : Changed[Next]->users())
      if (auto *Call = dyn_cast<CallInst>(U))
        Changed.insert(Call->getFunction());
  Changed.remove_if([](Function *F) { return !isKernel(*F); });
  if (!Changed.empty())
    Inliner(M, Optimize).run(Changed.getArrayRef());
  for (Function *Kernel : Changed)
    shareRecursionStacks(*Kernel);
}
