//===- Pipeline.cpp - Running passes and a back end -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Pipeline.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Support/TargetSelect.h"

using namespace llvm;
using namespace llvm::scythe;

namespace {

/// Keeps errors, and passes everything else on.
class ErrorCatcher : public DiagnosticHandler {
public:
  ErrorCatcher(Pipeline &P, DiagnosticHandler &Outer) : P(P), Outer(Outer) {}

  bool handleDiagnostics(const DiagnosticInfo &Info) override {
    if (Info.getSeverity() != DS_Error)
      return Outer.handleDiagnostics(Info);
    std::string Message;
    raw_string_ostream OS(Message);
    DiagnosticPrinterRawOStream Printer(OS);
    Info.print(Printer);
    P.fail(StringRef(Message).rtrim());
    return true;
  }

private:
  Pipeline &P;
  DiagnosticHandler &Outer;
};

} // namespace

Pipeline::Pipeline(Module &M, const DeviceJob &Job)
    : M(M), Job(Job), Context(M.getContext()),
      OuterHandler(Context.getDiagnosticHandler()) {
  Context.setDiagnosticHandler(
      std::make_unique<ErrorCatcher>(*this, *OuterHandler));
}

Pipeline::~Pipeline() { Context.setDiagnosticHandler(std::move(OuterHandler)); }

static void initializeTargets() {
  [[maybe_unused]] static const bool Done = [] {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    return true;
  }();
}

void Pipeline::selectTarget(const Triple &TT, StringRef CPU, StringRef Features,
                            const TargetOptions &Options) {
  initializeTargets();
  std::string Reason;
  const Target *Found = TargetRegistry::lookupTarget(TT, Reason);
  if (!Found)
    return fail("this build of LLVM cannot generate code for '" + TT.str() +
                "': " + Reason);
  auto Level = CodeGenOpt::getLevel(std::min(Job.OptLevel, 3U));
  Machine.reset(Found->createTargetMachine(
      TT, CPU, Features, Options, Reloc::PIC_, std::nullopt,
      Level.value_or(CodeGenOptLevel::Default)));
}

void Pipeline::run(StringRef Name, function_ref<void(Module &)> Pass) {
  if (failed())
    return;
  Pass(M);
  std::string Problem;
  raw_string_ostream OS(Problem);
  if (Job.VerifyEach && !failed() && verifyModule(M, &OS))
    fail("internal error: the pass '" + Name + "' left invalid IR: " + Problem);
}

void Pipeline::runPasses(StringRef Text) {
  runPasses([&](PassBuilder &Builder) {
    ModulePassManager Passes;
    if (Error Failure = Builder.parsePassPipeline(Passes, Text))
      fail(toString(std::move(Failure)));
    return Passes;
  });
}

void Pipeline::runPasses(function_ref<ModulePassManager(PassBuilder &)> Build,
                         const PipelineTuningOptions &Tuning,
                         const TargetLibraryInfoImpl *Library) {
  if (failed())
    return;
  TargetLibraryInfoImpl NoLibrary(M.getTargetTriple());
  NoLibrary.disableAllFunctions();
  LoopAnalysisManager Loops;
  FunctionAnalysisManager Functions;
  CGSCCAnalysisManager Cycles;
  ModuleAnalysisManager Modules;
  Functions.registerPass(
      [&] { return TargetLibraryAnalysis(Library ? *Library : NoLibrary); });
  PassBuilder Builder(Machine.get(), Tuning);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  Build(Builder).run(M, Modules);
}

void Pipeline::optimize(const PipelineTuningOptions &Tuning,
                        const TargetLibraryInfoImpl *Library) {
  const OptimizationLevel Levels[] = {
      OptimizationLevel::O0, OptimizationLevel::O1, OptimizationLevel::O2,
      OptimizationLevel::O3};
  runPasses(
      [&](PassBuilder &Builder) {
        return Builder.buildPerModuleDefaultPipeline(
            Levels[std::min(Job.OptLevel, 3U)]);
      },
      Tuning, Library);
}

std::string Pipeline::emit(CodeGenFileType Kind) {
  if (failed())
    return {};
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  legacy::PassManager Passes;
  if (Machine->addPassesToEmitFile(Passes, OS, nullptr, Kind,
                                   /*DisableVerify=*/true))
    fail("this build of LLVM cannot write that kind of file for '" +
         Machine->getTargetTriple().str() + "'");
  else
    Passes.run(M);
  return failed() ? std::string() : std::string(Bytes);
}

std::string Pipeline::print() const {
  std::string Text;
  raw_string_ostream(Text) << M;
  return Text;
}

void Pipeline::fail(const Twine &Message) {
  if (!failed())
    FirstError = Message.str();
}

Error Pipeline::takeError() {
  return failed() ? createStringError(std::exchange(FirstError, {}))
                  : Error::success();
}

void llvm::scythe::reportError(const Instruction &At, const Twine &Message) {
  if (const DILocation *Where = At.getDebugLoc())
    At.getContext().emitError(Where->getFilename() + ":" +
                              Twine(Where->getLine()) + ": " + Message);
  else
    At.getContext().emitError("in '" + demangle(At.getFunction()->getName()) +
                              "': " + Message);
}
