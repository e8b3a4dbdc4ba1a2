//===- NVPTX.cpp - The code generator for NVIDIA GPUs ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An image holds PTX, which the driver compiles for any later GPU. If the job
/// names a chip and CUDA's ptxas knows it, machine code follows, which spares
/// the first launch that compilation.
//===----------------------------------------------------------------------===//

#include "../Common/KernelFacts.h"
#include "../NamedPasses.h"
#include "DeviceLibrary.h"
#include "GPUPasses.h"
#include "GPUTarget.h"
#include "LLVMVersions.h"
#include "ResourceRemarks.h"
#include "Toolkit.h"
#include "llvm/IR/DIBuilder.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicsNVPTX.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/SYCL/RunTool.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/NVPTXAddrSpace.h"

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral LibdeviceFile = "nvvm/libdevice/libdevice.10.bc";
static constexpr unsigned OldestSM = 50, WarpSize = 32;

/// PTX versions, as major * 10 + minor.
enum : unsigned {
  /// Has every instruction that our own lowering needs.
  BasicPTX = 63,
  /// Can take the address of a parameter without copying it.
  PTXWithParameterAddresses = 77,
  /// For instructions that the user chose, whose needs we cannot tell.
  PTXForUsers = 80,
  /// Has a 128-bit type, which LLVM passes wide integers to functions in.
  PTXWithWideParameters = 83
};

namespace {

class NVPTXTarget final : public GPUTarget {
public:
  using GPUTarget::GPUTarget;

  unsigned subGroupSize() const override { return WarpSize; }
  // A grid has up to 2^31 - 1 blocks along x, but 65535 along y and z.
  bool needsGroupOffset(unsigned Dimension) const override { return Dimension; }
  Value *read(IRBuilder<> &B, GridRegister Which,
              unsigned Dimension) const override;
  Value *lower(IRBuilder<> &B, Builtin Id, CallInst &Call) const override;

private:
  void selectMachine() override;
  EntryConvention convention() const override {
    // Of 4096 bytes, thirteen hidden arguments may take 104.
    return {CallingConv::PTX_Kernel, Attribute::ByVal, 0, 3984, 1024};
  }
  void annotate(Function &Kernel, const KernelInfo &Info) const override;
  void endWorkItem(IRBuilder<> &B) const override {
    // A trap would cost the process its context.
    B.CreateIntrinsic(Intrinsic::nvvm_exit, {});
    B.CreateUnreachable();
  }
  void buildAndSimplify() override;
  void lowerEarly() override;
  void lowerLate() override;
  DeviceLibrary &mathLibrary() override { return *Math; }
  void emit(DeviceCode &Code) override;

  void findMathLibrary();
  void requirePTX(unsigned Version);
  void appendMachineCode(std::string &PTX);

  unsigned SM = 0, PTXVersion = 0;
  std::optional<DeviceLibrary> Math;
};

} // namespace

static unsigned versionOf(StringRef PTX) {
  StringRef Text = PTX.split("\n.version ").second;
  unsigned Major = 0, Minor = 0;
  if (Text.consumeInteger(10, Major) || !Text.consume_front(".") ||
      Text.consumeInteger(10, Minor))
    return 0;
  return Major * 10 + Minor;
}

static unsigned numberOf(StringRef Chip) {
  unsigned Number = 0;
  if (!Chip.consume_front("sm_") || Chip.consumeInteger(10, Number))
    return 0;
  return Number;
}

/// Those that the SYCL headers use are as old as the chips that have them.
static bool mayNeedLaterPTX(StringRef Intrinsic) {
  static constexpr StringRef Ours[] = {
      "shfl.",        "redux.", "idp4a.", "wmma.m16", "wmma.m32", "wmma.m8n32",
      "wmma.m8n8k4.", "d2f.",   "i2f.",   "ui2f.",    "ll2",      "ull2"};
  return Intrinsic.consume_front("llvm.nvvm.") &&
         none_of(Ours,
                 [&](StringRef Start) { return Intrinsic.starts_with(Start); });
}

static bool hasTargetInstructions(Module &M) {
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallInst>(&I))
        if (Call->isInlineAsm() ||
            mayNeedLaterPTX(Call->getCalledOperand()->getName()))
          return true;
  return false;
}

void NVPTXTarget::requirePTX(unsigned Version) {
  if (Version <= PTXVersion || P.failed())
    return;
  PTXVersion = Version;
  P.selectTarget(P.module().getTargetTriple(), Arch, "+ptx" + utostr(Version));
}

void NVPTXTarget::selectMachine() {
  const Triple &TT = P.module().getTargetTriple();
  Arch = P.job().Target.Arch.empty() ? DefaultNVIDIAChip.str()
                                     : P.job().Target.Arch;
  SM = numberOf(Arch);
  P.selectTarget(TT, "", "");
  if (P.failed())
    return;
  if (SM < OldestSM ||
      !P.targetMachine()->getMCSubtargetInfo()->isCPUStringValid(Arch))
    return P.fail("unknown NVIDIA GPU architecture '" + Arch +
                  "'; name one from sm_50 on, such as sm_80 or sm_90 "
                  "('sycl-ls --verbose' shows this machine's)");
  findMathLibrary();

  // Left alone, LLVM writes the oldest PTX that knows the chip.
  Module Empty("", P.module().getContext());
  Empty.setTargetTriple(TT);
  {
    Pipeline Probe(Empty, P.job());
    Probe.selectTarget(TT, Arch, "");
    Empty.setDataLayout(Probe.targetMachine()->createDataLayout());
    PTXVersion = versionOf(Probe.emit(CodeGenFileType::AssemblyFile));
  }
  P.selectTarget(TT, Arch, "");
  requirePTX(hasTargetInstructions(P.module()) ? PTXForUsers : BasicPTX);
}

void NVPTXTarget::findMathLibrary() {
  const DeviceJob &Job = P.job();
  std::string Advice = "CUDA's libdevice or LLVM's libclc: install the CUDA "
                       "toolkit (name it with --cuda-path=) or " +
                       packageOf("libclc");
  if (std::string Path = findInCUDA(Job, LibdeviceFile); !Path.empty())
    Math.emplace(P.module(), DeviceLibrary::Libdevice, Path, Advice);
  else if (Job.CudaPath.empty())
    Math.emplace(P.module(), DeviceLibrary::Libclc,
                 findInLibclc(Job, "nvptx64--.bc"), Advice);
  else
    return P.fail("there is no CUDA toolkit in '" + Job.CudaPath +
                  "': give --cuda-path= the folder that holds " +
                  LibdeviceFile + ", or leave it out");
  // As nvcc has them by default.
  Math->Settings = {{"__CUDA_ARCH", SM * 10},
                    {"__CUDA_FTZ", flushesDenormals()},
                    {"__CUDA_PREC_DIV", 1},
                    {"__CUDA_PREC_SQRT", 1}};
}

Value *NVPTXTarget::read(IRBuilder<> &B, GridRegister Which,
                         unsigned Dimension) const {
  using namespace Intrinsic;
  constexpr ID Registers[][3] = {
      {nvvm_read_ptx_sreg_tid_x, nvvm_read_ptx_sreg_tid_y,
       nvvm_read_ptx_sreg_tid_z},
      {nvvm_read_ptx_sreg_ntid_x, nvvm_read_ptx_sreg_ntid_y,
       nvvm_read_ptx_sreg_ntid_z},
      {nvvm_read_ptx_sreg_ctaid_x, nvvm_read_ptx_sreg_ctaid_y,
       nvvm_read_ptx_sreg_ctaid_z}};
  return B.CreateIntrinsic(Registers[unsigned(Which)][Dimension], {});
}

Value *NVPTXTarget::lower(IRBuilder<> &B, Builtin Id, CallInst &Call) const {
  SmallVector<Value *, 2> Arguments(Call.args());
  auto Replace = [&](Intrinsic::ID Instruction) {
    return B.CreateIntrinsic(Call.getType(), Instruction, Arguments);
  };
  // Lanes that a short sub-group lacks count as having exited.
  Value *AllLanes = B.getInt32(~0U);
  switch (Id) {
  case Builtin::WorkGroupBarrier:
    return B.CreateIntrinsic(Intrinsic::nvvm_barrier_cta_sync_aligned_all,
                             {B.getInt32(0)});
  case Builtin::IsLocal:
    return Replace(Intrinsic::nvvm_isspacep_shared);
  case Builtin::IsPrivate:
    return Replace(Intrinsic::nvvm_isspacep_local);
  case Builtin::SubGroupBarrier:
  case Builtin::SubGroupOrder:
    return B.CreateIntrinsic(Intrinsic::nvvm_bar_warp_sync, {AllLanes});
  case Builtin::SubGroupShuffle32:
    return B.CreateIntrinsic(
        Intrinsic::nvvm_shfl_sync_idx_i32,
        {AllLanes, Arguments[0], Arguments[1], B.getInt32(WarpSize - 1)});
  case Builtin::SubGroupBallot:
    return B.CreateZExt(B.CreateIntrinsic(Intrinsic::nvvm_vote_ballot_sync,
                                          {AllLanes, Arguments[0]}),
                        Call.getType());
  case Builtin::RsqrtF:
    return Replace(Intrinsic::nvvm_rsqrt_approx_f);
  case Builtin::Rsqrt:
    return Replace(Intrinsic::nvvm_rsqrt_approx_d);
  case Builtin::NativeExp2:
    return Replace(compat::NVVMFastExp2);
  case Builtin::NativeLog2:
    return Replace(Intrinsic::nvvm_lg2_approx_ftz_f);
  case Builtin::NativeSin:
    return Replace(Intrinsic::nvvm_sin_approx_ftz_f);
  case Builtin::NativeCos:
    return Replace(Intrinsic::nvvm_cos_approx_ftz_f);
  case Builtin::NativeSqrt:
    return Replace(Intrinsic::nvvm_sqrt_approx_ftz_f);
  case Builtin::NativeDivide:
    return Replace(Intrinsic::nvvm_div_approx_ftz_f);
  default:
    return nullptr;
  }
}

void NVPTXTarget::annotate(Function &Kernel, const KernelInfo &Info) const {
  constexpr unsigned MaxStaticLocalBytes = 48 * 1024;
  if (unsigned Bytes = describeKernel(Kernel).StaticLocalBytes;
      Bytes > MaxStaticLocalBytes)
    P.fail(formatv("it has {0} bytes of group-local variables, but "
                   "NVIDIA GPUs allow {1}; use a local_accessor, which may be "
                   "larger",
                   Bytes, MaxStaticLocalBytes));
  // The runtime refuses a size that the device cannot run.
  auto [X, Y, Z] = Info.knownGroupSize();
  if (Info.Kind == LaunchKind::__nd_range && X &&
      uint64_t(X) * Y * Z <= MaxGroupItems && Z <= 64)
    Kernel.addFnAttr("nvvm.reqntid", formatv("{0},{1},{2}", X, Y, Z).str());
}

/// Kernels are kept when they are simplified, since only then do the products
/// show that can be fused.
void NVPTXTarget::buildAndSimplify() {
  if (P.job().SpecializeFor) {
    lowerConstants(P);
    applyLaunchFacts();
    markInvariantLoads();
    return simplify();
  }
  GPUTarget::buildAndSimplify();
  P.run("flag-kernels", [](Module &M) {
    for (Function *Kernel : kernelsOf(M))
      addFlags(*Kernel, (readsConstants(*Kernel) ? image::ReadsConstants : 0U) |
                            (mayWait(*Kernel) ? image::MayWait : 0U));
  });
  if (!maySpecialize(P.job()))
    return;
  P.run(passes::FixNVPTXRounding);
  keepIR(P);
  lowerConstants(P);
  P.run("add-unaliased-forms", addUnaliasedForms, Need::Optional);
}

void NVPTXTarget::lowerEarly() {
  P.run(passes::ApplyAtomicScopes);
  P.run(passes::LowerNVPTXPrintf);
  P.run("converge-matrix-calls", convergeMatrixCalls);
}

/// With any more debug information, the driver would not optimise the PTX.
static void keepOnlyLines(Module &M) {
  if (M.debug_compile_units().empty())
    return;
  stripNonLineTableDebugInfo(M);
  DICompileUnit *Old = *M.debug_compile_units_begin();
  M.getNamedMetadata("llvm.dbg.cu")->clearOperands();
  DICompileUnit *Unit = DIBuilder(M).createCompileUnit(
      Old->getSourceLanguage(), Old->getFile(), Old->getProducer(),
      /*isOptimized=*/true, "", 0, "", DICompileUnit::DebugDirectivesOnly);
  DebugInfoFinder Finder;
  Finder.processModule(M);
  for (DISubprogram *Scope : Finder.subprograms())
    if (Scope->getUnit())
      Scope->replaceUnit(Unit);
}

/// ptxas 12.6 to 13.2 allocate registers across calls, and get it wrong: a
/// result is recomputed from temporaries that a later call has changed, or a
/// callee overwrites a uniform register that diverged threads still need. A
/// function whose address is taken gets the standard convention instead.
static void forceStandardCalls(Module &M) {
  SmallVector<Constant *> Callees;
  for (Function &F : M)
    if (!F.isDeclaration() && !isKernel(F))
      Callees.push_back(&F);
  if (Callees.empty())
    return;
  auto *Table = ArrayType::get(Callees.front()->getType(), Callees.size());
  M.insertGlobalVariable(new GlobalVariable(
      Table, /*isConstant=*/true, GlobalValue::ExternalLinkage,
      ConstantArray::get(Table, Callees), "__scythe_callees",
      GlobalValue::NotThreadLocal, NVPTXAS::ADDRESS_SPACE_GLOBAL));
}

void NVPTXTarget::lowerLate() {
  P.run("place-matrix-accesses", placeMatrixAccesses, Need::Optional);
  P.run(passes::ExpandLongCopies, Need::Optional);
  P.run(passes::BreakConstantCycles);
  P.run("expand-wide-conversions", expandWideConversions);
  P.run(passes::ExpandNVPTXAtomics.Name,
        [&](Module &M) { expandNVPTXAtomics(M, SM); });
  if (!compat::NVPTXShufflesBytes) {
    // The back end would make shuffles of these.
    P.runPasses("function(expand-reductions)");
    P.run(passes::ExpandByteShuffles);
  }
  P.run(passes::MakeReducible);
  P.run("force-standard-calls", forceStandardCalls);
  P.run("keep-only-lines", keepOnlyLines);
  auto IsWide = [](Type *T) { return T->getScalarSizeInBits() > 64; };
  for (Function &F : P.module())
    if (!F.isIntrinsic() && any_of(F.getFunctionType()->subtypes(), IsWide))
      requirePTX(PTXWithWideParameters);
  // Each work-item would otherwise copy a block whose address it passes on.
  for (Function *Kernel : kernelsOf(P.module()))
    for (Argument &Block : Kernel->args())
      if (Block.hasByValAttr() && SM >= 70) {
        compat::markGridConstant(Block);
        requirePTX(PTXWithParameterAddresses);
      }
}

void NVPTXTarget::appendMachineCode(std::string &PTX) {
  std::string Assembler = findInCUDA(P.job(), "bin/ptxas");
  ArrayRef<std::string> Given = P.job().PtxasArguments;
  const LaunchFacts *Known = P.job().SpecializeFor;
  const StringRef Chip =
      Known && numberOf(Known->Chip) != SM ? Known->Chip : Arch;
  if (Assembler.empty() || (P.job().Target.Arch.empty() && !Known)) {
    if (!Given.empty())
      P.module().getContext().diagnose(DiagnosticInfoGeneric(
          "'-Xcuda-ptxas' has no effect: ptxas runs only if CUDA's toolkit is "
          "installed and a chip is named, as in '--offload-arch=sm_90'",
          DS_Warning));
    return;
  }
  SmallVector<StringRef> Arguments = {"--gpu-name", Chip};
  append_range(Arguments, Given);
  Expected<std::string> Cubin = runTool(Assembler, Arguments, PTX, "ptx",
                                        Given.empty() ? nulls() : errs());
  if (Cubin) {
    PTX.resize(alignTo(PTX.size() + 1, image::Alignment));
    PTX += *Cubin;
    return;
  }
  // A toolkit that is too old or too new for the chip leaves it to the driver.
  std::string Message = toString(Cubin.takeError());
  if (!StringRef(Message).contains("'gpu-name'") &&
      !StringRef(Message).contains("Unsupported .version"))
    P.fail(Message);
}

void NVPTXTarget::emit(DeviceCode &Code) {
  if (Function *Print = P.module().getFunction("vprintf"))
    for (CompiledKernel &Kernel : Code.Kernels)
      Kernel.Flags |= Print->use_empty() ? 0U : image::UsesPrintf;
  // Copying a loop's header would undo makeReducible.
  Code.Bytes = P.emit(CodeGenFileType::AssemblyFile, {"early-tailduplication"});
  Code.CodeVersion = PTXVersion;
  remarkOnPTX(P, Code.Bytes);
  if (P.job().Stage == DeviceStage::Image && !P.failed())
    appendMachineCode(Code.Bytes);
}

Expected<DeviceCode> llvm::scythe::compileForNVPTX(std::unique_ptr<Module> M,
                                                   const DeviceJob &Job) {
  Pipeline P(*M, Job);
  return NVPTXTarget(P).compile();
}
