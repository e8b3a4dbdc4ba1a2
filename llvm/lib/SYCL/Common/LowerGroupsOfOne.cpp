//===- LowerGroupsOfOne.cpp - Group functions without groups --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A single_task, or a kernel over a plain range, may share code with kernels
/// that have work-groups. Its work-items cannot wait for each other.
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"

using namespace llvm;
using namespace llvm::scythe;

static Value *lowerAlone(IRBuilder<> &B, Builtin Id, CallInst &Call) {
  auto Ask = [&](Builtin Other) {
    return callBuiltin(B, Other, Call.getArgOperand(0));
  };
  switch (Id) {
  case Builtin::LocalId:
  case Builtin::SubGroupId:
  case Builtin::SubGroupLocalId:
    return Constant::getNullValue(Call.getType());
  case Builtin::LocalSize:
    return B.getInt64(1);
  case Builtin::GroupId: {
    Value *Global = Ask(Builtin::GlobalId);
    return B.CreateSub(Global, Ask(Builtin::GlobalOffset));
  }
  case Builtin::GroupCount:
    return Ask(Builtin::GlobalSize);
  case Builtin::WorkGroupBarrier:
  case Builtin::SubGroupBarrier:
  case Builtin::SubGroupOrder:
    return &Call;
  case Builtin::SubGroupShuffle32:
  case Builtin::SubGroupShuffle64:
    return Call.getArgOperand(0);
  case Builtin::SubGroupBallot:
    return B.CreateZExt(Call.getArgOperand(0), Call.getType());
  default:
    return nullptr;
  }
}

void llvm::scythe::lowerGroupsOfOne(Module &M) {
  SmallPtrSet<Function *, 8> WithoutGroups;
  for (Function *Kernel : kernelsOf(M))
    if (cantFail(KernelInfo::readFrom(*Kernel)).Kind != LaunchKind::__nd_range)
      WithoutGroups.insert(Kernel);
  lowerBuiltins(M, [&](IRBuilder<> &B, Builtin Id, CallInst &Call) {
    return WithoutGroups.contains(Call.getFunction()) ? lowerAlone(B, Id, Call)
                                                      : nullptr;
  });
}
