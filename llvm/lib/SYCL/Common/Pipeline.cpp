//===- Pipeline.cpp - Running passes and a back end -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Pipeline.h"
#include "BackEndPassManager.h"
#include "LLVMVersions.h"
#include "llvm/Analysis/TargetLibraryInfo.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"
#include "llvm/IR/OptBisect.h"
#include "llvm/IR/Verifier.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Passes/StandardInstrumentations.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/Remarks.h"
#include "llvm/Support/PrettyStackTrace.h"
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
  bool isPassedOptRemarkEnabled(StringRef Pass) const override {
    return Outer.isPassedOptRemarkEnabled(Pass);
  }
  bool isMissedOptRemarkEnabled(StringRef Pass) const override {
    return Outer.isMissedOptRemarkEnabled(Pass);
  }

private:
  Pipeline &P;
  DiagnosticHandler &Outer;
};

/// What PassInstrumentation asks of a pass.
struct PassName {
  StringRef Name;
  StringRef name() const { return Name; }
};

} // namespace

/// Shows each pass to LLVM's debugging options, and to a crash report.
class Pipeline::Instrumentation : public PrettyStackTraceEntry {
public:
  explicit Instrumentation(LLVMContext &Context) : Bisection(Context) {
    Printer.registerCallbacks(Callbacks);
    Timer.registerCallbacks(Callbacks);
    if (Context.getOptPassGate().isEnabled())
      Callbacks.registerShouldRunOptionalPassCallback(
          [this](StringRef Name, Any IR) {
            return Running == Need::Required || Bisection.shouldRun(Name, IR);
          });
    Callbacks.registerBeforeNonSkippedPassCallback(
        [this](StringRef Name, Any) { LastPass = Name; });
  }

  void print(raw_ostream &OS) const override {
    OS << "Running the pass '" << LastPass << "' on device code\n";
  }

  PassInstrumentationCallbacks Callbacks;
  Need Running = Need::Required;
  StringRef LastPass;

private:
  PrintIRInstrumentation Printer;
  OptPassGateInstrumentation Bisection;
  TimeProfilingPassesHandler Timer;
};

static void initializeTargets() {
  [[maybe_unused]] static const bool Done = [] {
    InitializeAllTargetInfos();
    InitializeAllTargets();
    InitializeAllTargetMCs();
    InitializeAllAsmPrinters();
    InitializeAllAsmParsers();
    if (!compat::X86TunesWordBlends)
      guardWordBlends();
    return true;
  }();
}

Pipeline::Pipeline(Module &M, const DeviceJob &Job)
    : M(M), Job(Job), Context(M.getContext()),
      OuterHandler(Context.getDiagnosticHandler()),
      Watch(std::make_unique<Instrumentation>(Context)) {
  // Here, so that each child of runInChild need not repeat it.
  initializeTargets();
  Context.setDiagnosticHandler(
      std::make_unique<ErrorCatcher>(*this, *OuterHandler));
}

Pipeline::~Pipeline() { Context.setDiagnosticHandler(std::move(OuterHandler)); }

void Pipeline::selectTarget(const Triple &TT, StringRef CPU, StringRef Features,
                            const TargetOptions &Options) {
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

static bool isBroken(const Module &M, raw_ostream &OS) {
  return verifyModule(M, &OS);
}
static bool isBroken(const Function &F, raw_ostream &OS) {
  return verifyFunction(F, &OS);
}

template <class Unit>
void Pipeline::runOurs(StringRef Name, Unit &IR,
                       function_ref<void(Unit &)> Pass, Need Kind) {
  if (failed())
    return;
  Watch->Running = Kind;
  Watch->Callbacks.addClassToPassName(Name, Name);
  const PassInstrumentation Hooks(&Watch->Callbacks);
  if (!Hooks.runBeforePass(PassName{Name}, IR))
    return;
  Pass(IR);
  Hooks.runAfterPass(PassName{Name}, IR, PreservedAnalyses::none());
  std::string Problem;
  raw_string_ostream OS(Problem);
  if (Job.VerifyEach && !failed() && isBroken(IR, OS))
    fail("internal error: the pass '" + Name + "' left invalid IR: " + Problem);
}

void Pipeline::run(StringRef Name, function_ref<void(Module &)> Pass,
                   Need Kind) {
  runOurs(Name, M, Pass, Kind);
}

void Pipeline::run(const NamedPass &Pass, Need Kind) {
  run(Pass.Name, [&](Module &M) { Pass.Run(*this, M); }, Kind);
}

void Pipeline::run(StringRef Name, Function &F,
                   function_ref<void(Function &)> Pass, Need Kind) {
  runOurs(Name, F, Pass, Kind);
}

void Pipeline::runPasses(StringRef Text, Need Kind) {
  runPasses(
      [&](PassBuilder &Builder) {
        ModulePassManager Passes;
        if (Error Failure = Builder.parsePassPipeline(Passes, Text))
          fail(toString(std::move(Failure)));
        return Passes;
      },
      Kind);
}

void Pipeline::runPasses(function_ref<ModulePassManager(PassBuilder &)> Build,
                         Need Kind, const TargetLibraryInfoImpl *Library) {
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
  Watch->Running = Kind;
  PassBuilder Builder(Machine.get(), {}, std::nullopt, &Watch->Callbacks);
  Builder.registerModuleAnalyses(Modules);
  Builder.registerCGSCCAnalyses(Cycles);
  Builder.registerFunctionAnalyses(Functions);
  Builder.registerLoopAnalyses(Loops);
  Builder.crossRegisterProxies(Loops, Functions, Cycles, Modules);
  Build(Builder).run(M, Modules);
}

std::string Pipeline::emit(CodeGenFileType Kind, ArrayRef<StringRef> Omitted) {
  if (failed())
    return {};
  Watch->LastPass = "back end";
  SmallString<0> Bytes;
  raw_svector_ostream OS(Bytes);
  BackEndPassManager Passes(M, Omitted);
  if (Machine->addPassesToEmitFile(Passes, OS, nullptr, Kind,
                                   /*DisableVerify=*/true))
    fail("this build of LLVM cannot write that kind of file for '" +
         Machine->getTargetTriple().str() + "'");
  else
    Passes.run(M);
  return failed() ? std::string() : std::string(Bytes);
}

void Pipeline::dropUnwantedLines() {
  if (Job.DebugLevel == 0)
    StripDebugInfo(M);
}

std::string Pipeline::print() {
  dropUnwantedLines();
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

std::string llvm::scythe::sourceLineOf(const Instruction &At) {
  const DILocation *Where = usersFrameOf(At.getDebugLoc());
  return Where ? (Where->getFilename() + ":" + Twine(Where->getLine())).str()
               : "";
}

void llvm::scythe::reportError(const Instruction &At, const Twine &Message) {
  const std::string Line = sourceLineOf(At);
  At.getContext().emitError(Line + (Line.empty() ? "" : ": ") + Message);
}
