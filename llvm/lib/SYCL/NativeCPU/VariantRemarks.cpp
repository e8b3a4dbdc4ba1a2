//===- VariantRemarks.cpp - Why a kernel is as fast as it is --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/Support/FormatVariadic.h"
#include <map>

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

static StringRef nameOf(InstructionSet Set) {
  return Set == InstructionSet::AVX512 ? "AVX-512" : "AVX2";
}

/// The fastest for each instruction set. The others serve odd shapes.
static SmallVector<const Variant *, 2> mainVariants(ArrayRef<Variant> All) {
  SmallVector<const Variant *, 2> Main;
  for (const Variant &Built : All)
    if (Built.Plan.Width > 1 &&
        (Main.empty() || Main.back()->Plan.Needs != Built.Plan.Needs))
      Main.push_back(&Built);
  return Main;
}

void cpu::remarkOnWidths(RemarkList &Remarks, const KernelVariants &Kernel) {
  const Function &Item = *Kernel.Variants.back().Entry;
  const auto Wide = mainVariants(Kernel.Variants);
  for (const Variant *Built : Wide)
    Remarks.add(KernelRemark::Passed, Item,
                formatv("is vectorised for {0}, {1} work-items at a time",
                        nameOf(Built->Plan.Needs), Built->Plan.Width));
  if (!Kernel.Obstacle.empty())
    Remarks.add(KernelRemark::Missed, Item,
                "is not vectorised" +
                    (Wide.empty() ? Twine()
                     : Wide.front()->Plan.Needs == InstructionSet::AVX2
                         ? Twine(" for AVX-512")
                         : Twine(" for AVX2")) +
                    ": " + Kernel.Obstacle);
}

SlowStep cpu::describeSlowStep(const Instruction &I, bool IsLaneLoop) {
  std::string What = "operation";
  const auto *Call = dyn_cast<CallInst>(&I);
  if (I.isAtomic())
    What = "atomic operation";
  else if (isa<LoadInst, StoreInst>(I))
    What = I.getOpcodeName();
  else if (isa<MemIntrinsic>(I))
    What = isa<MemSetInst>(I) ? "fill" : "copy";
  else if (Call && Call->getCalledFunction())
    What = "call of '" + demangle(Call->getCalledFunction()->getName()) + "'";
  else if (I.isIntDivRem())
    What = "division";
  return {usersFrameOf(I.getDebugLoc()),
          What + (IsLaneLoop         ? " becomes a loop over the lanes"
                  : isa<LoadInst>(I) ? " becomes a gather"
                                     : " becomes a scatter")};
}

void cpu::remarkOnSlowSteps(RemarkList &Remarks, const KernelVariants &Kernel) {
  const KernelSource Source =
      KernelSource::readFrom(*Kernel.Variants.back().Entry);
  std::map<std::pair<SourcePlace, std::string>, SmallVector<StringRef, 2>> Sets;
  for (const Variant *Built : mainVariants(Kernel.Variants))
    for (const SlowStep &Step : Built->SlowSteps) {
      auto &Names =
          Sets[{Step.At ? placeOf(*Step.At) : Source.Place, Step.What}];
      if (!is_contained(Names, nameOf(Built->Plan.Needs)))
        Names.push_back(nameOf(Built->Plan.Needs));
    }
  for (const auto &[Step, Names] : Sets)
    Remarks.add(KernelRemark::Missed, Step.first,
                formatv("{0} for {1}, in kernel '{2}'", Step.second,
                        join(Names, " and "), Source.Name));
}
