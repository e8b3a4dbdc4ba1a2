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
#include "Failures.h"
#include "OpenLoops.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/PatternMatch.h"
#include "llvm/Passes/PassBuilder.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/Pipeline.h"
#include "llvm/Transforms/IPO/GlobalDCE.h"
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

namespace {

/// How much a function depends on being inlined.
enum class Urge { None, Prefers, Must };

class Inliner {
public:
  explicit Inliner(bool Optimize) : Optimize(Optimize) {
    PassBuilder Builder;
    Builder.registerModuleAnalyses(ModuleAnalyses);
    Builder.registerFunctionAnalyses(Analyses);
    Tidy.addPass(SROAPass(SROAOptions::ModifyCFG));
    Tidy.addPass(InstSimplifyPass());
    Tidy.addPass(SimplifyCFGPass());
    Analyses.registerPass(
        [&] { return ModuleAnalysisManagerFunctionProxy(ModuleAnalyses); });
  }

  void run(Module &M) {
    for (Function *Kernel : kernelsOf(M))
      summarize(*Kernel);
    GlobalDCEPass().run(M, ModuleAnalyses);
  }

private:
  struct Summary {
    bool InProgress = false, CallsIndirectly = false;
    Urge ToInline = Urge::None;
    unsigned Size = 0, Uses = 0, CopiedLoops = 0;
  };

  Summary summarize(Function &F);
  bool inlineCallees(Function &F, Summary &Caller);
  Urge urgeOf(const CallInst &Call) const;
  bool isWorthInlining(const CallInst &Call, const Summary &Caller,
                       const Summary &Callee) const;
  bool exceedsLoopBudget(const CallInst &Call, Summary &Caller,
                         const Summary &Callee);

  bool Optimize, HasFailed = false;
  DenseMap<Function *, Summary> Summaries;
  DenseMap<Function *, OpenLoops> Loops;
  FunctionAnalysisManager Analyses;
  ModuleAnalysisManager ModuleAnalyses;
  FunctionPassManager Tidy;
};

} // namespace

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
  return Call.getCalledFunction()->hasOneUse() ||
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

/// A pointer to a member function is an integer. LLVM does not fold its way
/// back to the function if that leads into another address space.
static Function *resolveCallee(CallInst &Call) {
  using namespace PatternMatch;
  Value *Address;
  if (match(Call.getCalledOperand(), m_IntToPtr(m_PtrToInt(m_Value(Address)))))
    if (auto *Callee = dyn_cast<Function>(Address->stripPointerCasts()))
      Call.setCalledOperand(Callee);
  return Call.getCalledFunction();
}

/// Returns whether that may have made an indirect call direct.
bool Inliner::inlineCallees(Function &F, Summary &Caller) {
  SmallVector<WeakVH, 16> Calls;
  for (Instruction &I : instructions(F))
    if (isa<CallInst>(I))
      Calls.push_back(&I);

  bool Revealed = false;
  // Backwards, so that splitting a block moves no instruction twice.
  for (Value *Handle : reverse(Calls)) {
    auto *Call = cast_or_null<CallInst>(Handle);
    Function *Target = Call ? resolveCallee(*Call) : nullptr;
    if (!Target)
      continue;
    Summary Callee = summarize(*Target);
    if (Callee.InProgress) {
      reportError(*Call, "device code cannot be recursive, but '" +
                             demangle(Target->getName()) + "' calls itself");
      continue;
    }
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
      Revealed |= Callee.CallsIndirectly;
      Caller.Size += Callee.Size;
    } else if (Callee.ToInline == Urge::Must) {
      reportError(*Call, "cannot inline '" + demangle(Target->getName()) +
                             "' into its kernel: " + Result.getFailureReason());
    }
  }
  return Revealed;
}

Inliner::Summary Inliner::summarize(Function &F) {
  if (auto Known = Summaries.find(&F); Known != Summaries.end())
    return Known->second;
  Summary Result;
  if (F.isDeclaration())
    return Result;
  Result.Uses = F.getNumUses();

  Summaries[&F].InProgress = true;
  removeUnreachableBlocks(F);
  auto IsIndirect = [](const Instruction &I) {
    return isa<CallInst>(I) && cast<CallInst>(I).isIndirectCall();
  };
  // A call through a constant pointer becomes direct once it has been tidied.
  for (bool Again = true; Again;) {
    bool Revealed = inlineCallees(F, Result);
    auto IndirectCalls = count_if(instructions(F), IsIndirect);
    if (Optimize || IndirectCalls) {
      Tidy.run(F, Analyses);
      Analyses.clear(F, F.getName());
    }
    Again = Revealed || count_if(instructions(F), IsIndirect) < IndirectCalls;
    Result.Size = F.getInstructionCount();
    Result.CallsIndirectly = IndirectCalls;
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
  // An image is a whole program.
  for (Function &F : M) {
    F.setComdat(nullptr);
    if (isKernel(F))
      F.setLinkage(GlobalValue::ExternalLinkage);
    else if (!F.isDeclaration())
      F.setLinkage(GlobalValue::InternalLinkage);
  }
  Inliner(Optimize).run(M);
}
