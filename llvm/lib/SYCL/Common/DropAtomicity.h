//===- DropAtomicity.h - Atomics that nothing can race with -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_COMMON_DROPATOMICITY_H
#define SCYTHE_LLVM_LIB_SYCL_COMMON_DROPATOMICITY_H

#include "llvm/IR/Instructions.h"
#include "llvm/Transforms/Utils/LowerAtomic.h"

namespace llvm::scythe {

/// Makes an atomic access a plain one, which may erase \p I. A fence stays.
inline void dropAtomicity(Instruction &I) {
  if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    lowerAtomicRMWInst(Update);
  else if (auto *Exchange = dyn_cast<AtomicCmpXchgInst>(&I))
    lowerAtomicCmpXchgInst(Exchange);
  else if (auto *Load = dyn_cast<LoadInst>(&I))
    Load->setAtomic(AtomicOrdering::NotAtomic);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    Store->setAtomic(AtomicOrdering::NotAtomic);
}

} // namespace llvm::scythe

#endif // SCYTHE_LLVM_LIB_SYCL_COMMON_DROPATOMICITY_H
