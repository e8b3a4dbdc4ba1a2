//===- GuardWordBlends.cpp - An assertion of LLVM 21's x86 back end -------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Commuting a blend of 16-bit elements can make its mask a negative number, on
/// which x86-fixup-inst-tuning asserts. Kernels go through the host's back end,
/// which only a callback can reach.
/// See test/Workarounds/LLVM/x86-word-blends.test.
//===----------------------------------------------------------------------===//

#include "llvm/CodeGen/MachineFunctionPass.h"
#include "llvm/CodeGen/TargetInstrInfo.h"
#include "llvm/CodeGen/TargetPassConfig.h"
#include "llvm/CodeGen/TargetSubtargetInfo.h"
#include "llvm/PassInfo.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/Target/RegisterTargetPassConfigCallback.h"

using namespace llvm;

namespace {

struct GuardWordBlends final : MachineFunctionPass {
  static inline char ID = 0;
  GuardWordBlends() : MachineFunctionPass(ID) {}

  StringRef getPassName() const override { return "Guard word blends"; }

  bool runOnMachineFunction(MachineFunction &F) override {
    const TargetInstrInfo &Instructions = *F.getSubtarget().getInstrInfo();
    bool Changed = false;
    for (MachineBasicBlock &Block : F)
      for (MachineInstr &I : Block)
        if (Instructions.getName(I.getOpcode()) == "VPBLENDWrri") {
          MachineOperand &Mask = I.getOperand(I.getNumExplicitOperands() - 1);
          Changed |= Mask.getImm() < 0;
          Mask.setImm(Mask.getImm() & 0xff);
        }
    return Changed;
  }
};

} // namespace

void llvm::scythe::guardWordBlends() {
  static const RegisterTargetPassConfigCallback Registration(
      [](TargetMachine &Machine, PassManagerBase &, TargetPassConfig *Config) {
        if (Machine.getTargetTriple().isX86() &&
            Machine.getOptLevel() != CodeGenOptLevel::None)
          Config->insertPass(
              Pass::lookupPassInfo(StringRef("x86-fixup-LEAs"))->getTypeInfo(),
              new GuardWordBlends);
      });
}
