//===- PlanVariants.cpp - Which variants a kernel gets --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "NativeCPU.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::cpu;

SmallVector<VariantPlan, 3> cpu::planVariants(Function &, const DeviceJob &) {
  return {VariantPlan()};
}
