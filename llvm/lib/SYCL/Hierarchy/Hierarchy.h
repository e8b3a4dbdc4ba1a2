//===- Hierarchy.h - The steps of lowerHierarchy ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// With real work-items, all of them follow the control flow of group scope and
/// compute what the work-item scopes need. The leader alone does the rest. A
/// step that returns an error leaves its kernel unfit for use.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_HIERARCHY_HIERARCHY_H
#define SCYTHE_LLVM_LIB_SYCL_HIERARCHY_HIERARCHY_H

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/Support/Error.h"

namespace llvm::scythe {

/// Whether \p F is what each work-item runs for a parallel_for_work_item.
bool isWorkItemScope(const Function &F);

namespace hierarchy {

/// Blocks that are entered only by way of \c Start.
struct Section {
  Instruction *Start;
  SmallVector<BasicBlock *> Blocks;
};

/// The work-item scopes that have been inlined into a kernel.
class Scopes {
public:
  /// Splits blocks so that each lies in one scope. Fails if scopes are nested.
  static Expected<Scopes> find(Function &Kernel);

  ArrayRef<Section> sections() const { return Sections; }
  bool isGroupScope(const BasicBlock *Block) const {
    return !Inside.contains(Block);
  }
  bool isGroupScope(const Instruction &I) const {
    return isGroupScope(I.getParent());
  }

private:
  SmallVector<Section> Sections;
  SmallPtrSet<const BasicBlock *, 32> Inside;
};

/// The work-item scopes that \p Kernel still calls.
SmallVector<Function *> scopesCalledBy(Function &Kernel);
SmallVector<CallInst *> callsOf(Function &F, Builtin Id);
/// Erases the calls. \p Answer is not asked about those without a result.
void replaceCalls(Function &F, Builtin Id,
                  function_ref<Value *(IRBuilder<> &, CallInst &)> Answer = {});
/// Makes each call that enters or leaves a scope the first of its block.
void splitAtMarkers(Function &Kernel);
void eraseMarkers(Function &Kernel);
/// Inlines the callees that are \p Wanted, and theirs, until \p F is huge.
void inlineCalls(Function &F, function_ref<bool(const Function &)> Wanted);
/// Promotes stack slots and folds branches. It merges no computations, so none
/// comes to serve two scopes.
void tidy(Function &F, bool UnrollsLoops = false);

/// Inlines the work-item scopes. Variables of group scope then become values if
/// they can, and local memory if not. Each private_memory becomes a stack slot.
Error placeVariables(Function &Kernel);
/// A new variable in local memory.
Value *allocateShared(Function &Kernel, uint64_t Bytes, Align Boundary);

/// Leaves to the leader what group scope must do only once. Each section
/// starts with a branch, whose second successor is where the others wait.
SmallVector<Section> guardLeaderSections(Function &Kernel, const Scopes &Items);

/// Puts a barrier between any two steps of a group that may touch the same
/// memory.
void placeBarriers(Function &Kernel, const Scopes &Items,
                   ArrayRef<Section> LeaderSections);

} // namespace hierarchy
} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_HIERARCHY_HIERARCHY_H
