//===- AMDGCN.cpp - The code generator for AMD GPUs -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An image holds a linked code object for one chip.
//===----------------------------------------------------------------------===//

#include "../NamedPasses.h"
#include "DeviceLibrary.h"
#include "GPUPasses.h"
#include "GPUTarget.h"
#include "LLVMVersions.h"
#include "ResourceRemarks.h"
#include "Toolkit.h"
#include "llvm/IR/IntrinsicsAMDGPU.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/SYCL/RunTool.h"
#include "llvm/Support/AMDGPUAddrSpace.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/TargetParser/TargetParser.h"
#include "llvm/Transforms/Utils/AMDGPUEmitPrintf.h"

using namespace llvm;
using namespace llvm::scythe;

/// The next version needs ROCm 6.3, and has nothing that we use.
static constexpr unsigned CodeObjectVersion = 5;
/// LLVM's passes that lead to wrong values.
static constexpr StringRef FaultyPasses[] = {
    // It folds a 16-bit signed shift into an operand that extends the sign to
    // 32 bits, where the code relies on zeros in the upper half.
    // See test/Workarounds/LLVM/amdgcn-sdwa-sign.ll.
    "si-peephole-sdwa",
    // After it, the allocator may reuse a live part of a loaded register tuple.
    // Only large random kernels have shown that, so no small test does.
    "si-form-memory-clauses"};

namespace {

class AMDGCNTarget final : public GPUTarget {
public:
  using GPUTarget::GPUTarget;

  unsigned subGroupSize() const override { return WaveSize; }
  // A dispatch has fewer than 2^32 work-items in each dimension.
  bool needsGroupOffset(unsigned) const override { return true; }
  Value *read(IRBuilder<> &B, GridRegister Which,
              unsigned Dimension) const override;
  Value *lower(IRBuilder<> &B, Builtin Id, CallInst &Call) const override;

private:
  void selectMachine() override;
  EntryConvention convention() const override {
    // Of 4096 bytes, our hidden arguments may take 104 and the driver's 256.
    return {CallingConv::AMDGPU_KERNEL, Attribute::ByRef,
            AMDGPUAS::CONSTANT_ADDRESS, 3728, 1024};
  }
  void annotate(Function &Kernel, const KernelInfo &Info) const override;
  // A barrier does not wait for wavefronts that have ended.
  void endWorkItem(IRBuilder<> &B) const override { B.CreateRetVoid(); }
  void lowerEarly() override;
  void lowerLate() override;
  DeviceLibrary &mathLibrary() override { return *Math; }
  void emit(DeviceCode &Code) override;

  void findMathLibrary();
  StringMap<unsigned> librarySettings() const;

  unsigned WaveSize = 64;
  std::optional<DeviceLibrary> Math;
};

} // namespace

/// Turns "xnack+:sramecc-" into "+xnack,-sramecc", if the chip has them.
static std::optional<std::string> featuresOf(StringRef Settings,
                                             unsigned Abilities) {
  SmallVector<std::string, 2> Features;
  for (StringRef Setting; !Settings.empty();) {
    std::tie(Setting, Settings) = Settings.split(':');
    StringRef Name = Setting.drop_back(!Setting.empty());
    unsigned Needed = Name == "xnack"     ? AMDGPU::FEATURE_XNACK
                      : Name == "sramecc" ? AMDGPU::FEATURE_SRAMECC
                                          : AMDGPU::FEATURE_NONE;
    if (!(Abilities & Needed) || !StringRef("+-").contains(Setting.back()))
      return std::nullopt;
    Features.push_back(Setting.back() + Name.str());
  }
  return join(Features, ",");
}

void AMDGCNTarget::selectMachine() {
  Arch =
      P.job().Target.Arch.empty() ? DefaultAMDChip.str() : P.job().Target.Arch;
  auto [Chip, Settings] = StringRef(Arch).split(':');
  AMDGPU::GPUKind Kind = AMDGPU::parseArchAMDGCN(Chip);
  if (!Chip.starts_with("gfx") || Chip.contains("generic") ||
      AMDGPU::getIsaVersion(Chip).Major < 8)
    return P.fail("unknown AMD GPU architecture '" + Chip +
                  "'; name one chip from gfx801 on, such as gfx90a or gfx1100 "
                  "('sycl-ls --verbose' shows this machine's)");
  unsigned Abilities = AMDGPU::getArchAttrAMDGCN(Kind);
  std::optional<std::string> Features = featuresOf(Settings, Abilities);
  if (!Features)
    return P.fail(Chip + " has no setting '" + Settings +
                  "'; leave it out to run with any");
  WaveSize = Abilities & AMDGPU::FEATURE_WAVE32 ? 32 : 64;
  P.selectTarget(P.module().getTargetTriple(), Chip, *Features);
  // LLVM may take a register that holds spilled scalars for undefined at a
  // loop's header. The allocator of -O0 then omits its reload.
  // See test/Workarounds/LLVM/amdgcn-spills-in-loops.ll.
  if (!P.failed() && P.job().OptLevel == 0)
    P.targetMachine()->setOptLevel(CodeGenOptLevel::Less);
  P.module().setModuleFlag(Module::Error, "amdhsa_code_object_version",
                           CodeObjectVersion * 100);
  findMathLibrary();
}

StringMap<unsigned> AMDGCNTarget::librarySettings() const {
  auto [Major, Minor, Stepping] =
      AMDGPU::getIsaVersion(StringRef(Arch).split(':').first);
  return {{"__oclc_ABI_version", CodeObjectVersion * 100},
          {"__oclc_ISA_version", Major * 1000 + Minor * 100 + Stepping},
          {"__oclc_wavefrontsize64", WaveSize == 64},
          {"__oclc_wavefrontsize_log2", Log2_32(WaveSize)},
          {"__oclc_correctly_rounded_sqrt32", true},
          {"__oclc_daz_opt", flushesDenormals()},
          {"__oclc_unsafe_math_opt", P.job().FastMath}};
}

void AMDGCNTarget::findMathLibrary() {
  const DeviceJob &Job = P.job();
  std::string Advice = "ROCm's OCML or LLVM's libclc: install rocm-device-libs "
                       "(name ROCm with --rocm-path=) or " +
                       packageOf("libclc");
  if (std::string Path = findInROCm(Job, "ocml.bc"); !Path.empty())
    Math.emplace(P.module(), DeviceLibrary::OCML, Path, Advice);
  else if (Job.RocmPath.empty())
    Math.emplace(P.module(), DeviceLibrary::Libclc,
                 findInLibclc(Job, compat::LibclcForAMD), Advice);
  else
    return P.fail(
        "there are no ROCm device libraries in '" + Job.RocmPath +
        "': give --rocm-path= the folder that holds amdgcn/bitcode/ocml.bc, "
        "or leave it out");
  Math->Settings = librarySettings();
}

Value *AMDGCNTarget::read(IRBuilder<> &B, GridRegister Which,
                          unsigned Dimension) const {
  using namespace Intrinsic;
  constexpr ID LocalIds[] = {amdgcn_workitem_id_x, amdgcn_workitem_id_y,
                             amdgcn_workitem_id_z};
  constexpr ID GroupIds[] = {amdgcn_workgroup_id_x, amdgcn_workgroup_id_y,
                             amdgcn_workgroup_id_z};
  if (Which != GridRegister::LocalSize)
    return B.CreateIntrinsic(
        (Which == GridRegister::LocalId ? LocalIds : GroupIds)[Dimension], {});

  constexpr unsigned GroupSizeOffset = 12; // Among the driver's arguments.
  Value *Address =
      B.CreateInBoundsPtrAdd(B.CreateIntrinsic(amdgcn_implicitarg_ptr, {}),
                             B.getInt64(GroupSizeOffset + 2 * Dimension));
  LoadInst *Size = B.CreateAlignedLoad(B.getInt16Ty(), Address, Align(2));
  Size->setMetadata(LLVMContext::MD_invariant_load,
                    MDNode::get(B.getContext(), {}));
  Size->setMetadata(
      LLVMContext::MD_range,
      MDBuilder(B.getContext())
          .createRange(APInt(16, 1), APInt(16, MaxGroupItems + 1)));
  return B.CreateZExt(Size, B.getInt32Ty());
}

static Value *emitBarrier(IRBuilder<> &B, Intrinsic::ID Barrier,
                          StringRef ScopeName) {
  SyncScope::ID Scope = B.getContext().getOrInsertSyncScopeID(ScopeName);
  B.CreateFence(AtomicOrdering::Release, Scope);
  B.CreateIntrinsic(Barrier, {});
  return B.CreateFence(AtomicOrdering::Acquire, Scope);
}

Value *AMDGCNTarget::lower(IRBuilder<> &B, Builtin Id, CallInst &Call) const {
  auto Operand = [&](unsigned Index) { return Call.getArgOperand(Index); };
  auto Apply = [&](Intrinsic::ID Instruction, Value *X) {
    return B.CreateIntrinsic(X->getType(), Instruction, X);
  };
  // The instructions take an angle in whole turns.
  auto Turns = [&] {
    return Apply(
        Intrinsic::amdgcn_fract,
        B.CreateFMul(Operand(0),
                     ConstantFP::get(Call.getType(), numbers::inv_pi / 2)));
  };
  switch (Id) {
  case Builtin::WorkGroupBarrier:
    return emitBarrier(B, Intrinsic::amdgcn_s_barrier, "workgroup");
  case Builtin::IsLocal:
    return B.CreateIntrinsic(Intrinsic::amdgcn_is_shared, Operand(0));
  case Builtin::IsPrivate:
    return B.CreateIntrinsic(Intrinsic::amdgcn_is_private, Operand(0));
  case Builtin::SubGroupBarrier:
  case Builtin::SubGroupOrder:
    return emitBarrier(B, Intrinsic::amdgcn_wave_barrier, "wavefront");
  case Builtin::SubGroupShuffle32: // It addresses lanes in bytes.
    return B.CreateIntrinsic(Intrinsic::amdgcn_ds_bpermute,
                             {B.CreateShl(Operand(1), 2), Operand(0)});
  case Builtin::SubGroupBallot:
    return B.CreateZExt(B.CreateIntrinsic(B.getIntNTy(WaveSize),
                                          Intrinsic::amdgcn_ballot, Operand(0)),
                        Call.getType());
  case Builtin::NativeExp2:
    return Apply(Intrinsic::amdgcn_exp2, Operand(0));
  case Builtin::NativeLog2:
    return Apply(Intrinsic::amdgcn_log, Operand(0));
  case Builtin::NativeSin:
    return Apply(Intrinsic::amdgcn_sin, Turns());
  case Builtin::NativeCos:
    return Apply(Intrinsic::amdgcn_cos, Turns());
  case Builtin::NativeSqrt:
    return Apply(Intrinsic::amdgcn_sqrt, Operand(0));
  case Builtin::NativeDivide:
    return B.CreateFMul(Operand(0), Apply(Intrinsic::amdgcn_rcp, Operand(1)));
  default:
    return nullptr;
  }
}

void AMDGCNTarget::annotate(Function &Kernel, const KernelInfo &Info) const {
  // The smaller the largest group, the more registers a work-item may have.
  auto [X, Y, Z] = Info.knownGroupSize();
  uint64_t Items = MaxRangeGroupItems;
  if (Info.Kind == LaunchKind::__nd_range)
    Items = std::min<uint64_t>(X ? uint64_t(X) * Y * Z : -1, MaxGroupItems);
  Kernel.addFnAttr("amdgpu-flat-work-group-size", "1," + utostr(Items));
  Kernel.addFnAttr("uniform-work-group-size", "true");
  Kernel.setVisibility(GlobalValue::ProtectedVisibility);
}

static void lowerPrintf(Function &Printf) {
  for (User *U : make_early_inc_range(Printf.users())) {
    auto &Call = *cast<CallInst>(U);
    IRBuilder<> B(&Call);
    SmallVector<Value *> Arguments(Call.args());
    Call.replaceAllUsesWith(
        emitAMDGPUPrintfCall(B, Arguments, /*isBuffered=*/false));
    Call.eraseFromParent();
  }
  Printf.eraseFromParent();
}

void AMDGCNTarget::lowerEarly() {
  P.run("lower-amdgcn-printf", [&](Module &M) {
    Function *Printf = M.getFunction("printf");
    if (!Printf || Printf->use_empty())
      return;
    lowerPrintf(*Printf);
    DeviceLibrary Services(M, DeviceLibrary::OCML,
                           findInROCm(P.job(), "ockl.bc"),
                           "ROCm's OCKL: install rocm-device-libs, or name "
                           "ROCm with --rocm-path=");
    Services.Settings = librarySettings();
    if (Services.declare("__ockl_printf_begin", "printf"))
      Services.link();
  });
}

void AMDGCNTarget::lowerLate() {
  P.run("lock-fault-claims", lockFaultClaims);
  // Recursion has been lowered. Unless it is told so, LLVM calls the stack
  // dynamic, and HIP cuts such a stack to 16 KiB whatever the kernel needs.
  // See test/Workarounds/LLVM/amdgcn-dynamic-stack.ll.
  P.run("deny-recursion", [](Module &M) {
    for (Function &F : M)
      if (!F.isDeclaration())
        F.setDoesNotRecurse();
  });
  // The attributes say which ids and services a kernel does without. The
  // optimiser has inferred them before the builtins were lowered, so they may
  // claim too much or too little.
  P.run("forget-amdgcn-inputs", [](Module &M) {
    for (Function &F : M)
      for (Attribute Claim : F.getAttributes().getFnAttrs())
        if (Claim.isStringAttribute() &&
            Claim.getKindAsString().starts_with("amdgpu-no-"))
          F.removeFnAttr(Claim.getKindAsString());
  });
  P.runPasses("amdgpu-attributor");
  // See test/Workarounds/LLVM/uniformity-irreducible-loops.ll.
  if (!compat::UniformityTakesIrreducibleLoops)
    P.run(passes::MakeReducible);
  if (!compat::AMDGPUCountsStackLiterals)
    P.run(passes::HideStackAddresses);
}

void AMDGCNTarget::emit(DeviceCode &Code) {
  Code.CodeVersion = CodeObjectVersion;
  if (P.job().Stage == DeviceStage::Assembly) {
    Code.Bytes = P.emit(CodeGenFileType::AssemblyFile, FaultyPasses);
    return remarkOnAMDCode(P, Arch, Code.Bytes);
  }
  std::string Linker = findLinker(P.job());
  if (Linker.empty())
    return P.fail("code for an AMD GPU is linked by ld.lld, which is not on "
                  "the PATH; install " +
                  packageOf("lld"));
  std::string Object = P.emit(CodeGenFileType::ObjectFile, FaultyPasses);
  if (P.failed())
    return;
  remarkOnAMDCode(P, Arch, Object);
  if (Error Failure =
          runTool(Linker, {"-shared", "--no-undefined"}, Object, "o")
              .moveInto(Code.Bytes))
    P.fail(toString(std::move(Failure)));
}

Expected<DeviceCode> llvm::scythe::compileForAMDGCN(std::unique_ptr<Module> M,
                                                    const DeviceJob &Job) {
  Pipeline P(*M, Job);
  return AMDGCNTarget(P).compile();
}
