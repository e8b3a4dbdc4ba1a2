//===- Driver.cpp - The clang++ of Scythe ---------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Clang's driver plans the jobs as for plain C++. Those that compile C++ are
/// then run here with device compilations before them, and the link gets the
/// runtime.
//===----------------------------------------------------------------------===//

#include "clang/Driver/SYCL/Driver.h"
#include "ClangVersions.h"
#include "CompileCommands.h"
#include "DeviceLink.h"
#include "IntelOptions.h"
#include "OptionTable.h"
#include "RunProgram.h"
#include "SourceCompiler.h"
#include "clang/Driver/Driver.h"
#include "clang/Driver/Tool.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Frontend/TextDiagnosticPrinter.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"
#include <unistd.h>

using namespace clang;
using namespace clang::scythe;
using namespace clang::options;
using llvm::Error;

namespace {

class JobRunner {
public:
  explicit JobRunner(Build &B) : B(B) {}

  /// As Clang does, goes on to other files after one has failed.
  bool runAll();

private:
  Error run(driver::Command &Job, StringRef Source);
  Error runAsPlanned(driver::Command &Job);

  Build &B;
  bool OnlyPrints = B.has(OPT__HASH_HASH_HASH);
  llvm::StringMap<SourceCompiler> Compilers;
};

} // namespace

static void report(DiagnosticsEngine &Engine, Error Problem) {
  llvm::handleAllErrors(
      std::move(Problem), [](const ReportedError &) {},
      [&](const llvm::ErrorInfoBase &Other) {
        Engine.Report(Engine.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
            << Other.message();
      });
}

static bool isClangJob(const driver::Command &Job) {
  return !Job.getArguments().empty() &&
         StringRef(Job.getArguments().front()) == "-cc1" &&
         Job.getInputInfos().size() == 1;
}

Error JobRunner::runAsPlanned(driver::Command &Job) {
  if (OnlyPrints) {
    Job.Print(llvm::errs(), "\n", /*Quote=*/true);
    return Error::success();
  }
  if (!llvm::sys::commandLineFitsWithinSystemLimits(Job.getExecutable(),
                                                    Job.getArguments()))
    Job.setResponseFile(
        B.Jobs.getArgs().MakeArgString(B.makeTemporary("response", "txt")));
  const driver::Command *Failed = nullptr;
  int Status = B.Jobs.ExecuteCommand(Job, Failed);
  if (Status == 0)
    return Error::success();
  if (Status == 1 && Job.getCreator().hasGoodDiagnostics())
    return llvm::make_error<ReportedError>();
  return llvm::createStringError(
      "%s command failed with exit code %d (use -v to see invocation)",
      Job.getCreator().getShortName(), Status);
}

Error JobRunner::run(driver::Command &Job, StringRef Source) {
  if (Job.getCreator().isLinkJob()) {
    if (B.Given.LinkOnly && !OnlyPrints)
      return linkDeviceCodeOnly(B, Job);
    if (Error Problem = addSYCLToLink(B, Job, /*LinksDeviceCode=*/!OnlyPrints))
      return Problem;
    if (Error Problem = runAsPlanned(Job))
      return Problem;
    return tidyLinkDependencies(Job);
  }
  if (!isClangJob(Job))
    return runAsPlanned(Job);
  driver::types::ID Input = Job.getInputInfos().front().getType();
  if (!driver::types::isCXX(Input) && !Compilers.contains(Source))
    return runAsPlanned(Job);

  SourceCompiler &Compiler = Compilers.try_emplace(Source, B).first->second;
  if (OnlyPrints || B.isVerbose())
    Compiler.print(Job);
  Error Result = OnlyPrints ? Error::success() : Compiler.run(Job);
  if (!B.has(OPT_save_temps_EQ))
    Compilers.erase(Source);
  return Result;
}

bool JobRunner::runAll() {
  llvm::StringSet<> FailedSources;
  for (driver::Command &Job : B.Jobs.getJobs()) {
    const auto &Inputs = Job.getInputInfos();
    StringRef Source = Inputs.empty() || !Inputs.front().getBaseInput()
                           ? ""
                           : Inputs.front().getBaseInput();
    if (FailedSources.contains(Source) ||
        (Job.getCreator().isLinkJob() && !FailedSources.empty()))
      continue;
    if (Error Problem = run(Job, Source)) {
      report(B.Jobs.getDriver().getDiags(), std::move(Problem));
      FailedSources.insert(Source);
      const auto *Action = cast<driver::JobAction>(&Job.getSource());
      B.Jobs.CleanupFileMap(B.Jobs.getResultFiles(), Action);
    }
  }
  return FailedSources.empty();
}

/// LLVM's options are global, so they are given once for all the compilations.
static void setUpLLVM(const driver::Compilation &Jobs) {
  llvm::InitializeAllTargets();
  llvm::InitializeAllTargetMCs();
  llvm::InitializeAllAsmPrinters();
  llvm::InitializeAllAsmParsers();
  SmallVector<const char *> Words = {"clang (LLVM option parsing)"};
  if (auto Job = llvm::find_if(Jobs.getJobs(), isClangJob);
      Job != Jobs.getJobs().end()) {
    ArrayRef<const char *> Planned = Job->getArguments();
    for (auto [Option, Value] : llvm::zip(Planned, Planned.drop_front()))
      if (StringRef(Option) == "-mllvm")
        Words.push_back(Value);
  } else {
    // A link may generate device code too.
    for (const llvm::opt::Arg *Option : Jobs.getArgs().filtered(OPT_mllvm))
      Words.push_back(Option->getValue());
  }
  if (Words.size() > 1)
    llvm::cl::ParseCommandLineOptions(Words.size(), Words.data());
}

static std::vector<const char *> clangCommandLine(const Installation &Home,
                                                  const Options &Given,
                                                  llvm::StringSaver &Saver) {
  std::vector<const char *> Words = {Home.StockClang.c_str(),
                                     StringRef(Home.StockClang).ends_with("++")
                                         ? "--driver-mode=g++"
                                         : "--driver-mode=gcc",
                                     "-fno-integrated-cc1"};
  auto Has = [&](StringRef Prefix) {
    return llvm::any_of(Given.ClangArguments, [&](StringRef Word) {
      return Word.starts_with(Prefix);
    });
  };
  Words.push_back("--start-no-unused-arguments");
  // It links in a third of the time, and knows -flto without a plugin.
  if (!Home.Linker.empty() && !Has("-fuse-ld=") && !Has("--ld-path=") &&
      Given.HostCompiler.empty())
    llvm::append_values(Words, "-fuse-ld=lld",
                        Saver.save("--ld-path=" + Home.Linker).data());
  if (Given.DeviceOnly)
    Words.push_back("-c");
  Words.push_back("--end-no-unused-arguments");
  for (const std::string &Word : Given.ClangArguments)
    Words.push_back(Word.c_str());
  return Words;
}

static Expected<bool> build(const Installation &Home, const Options &Given,
                            DiagnosticsEngine &Engine,
                            llvm::StringSaver &Saver) {
  driver::Driver Clang(Home.StockClang, llvm::sys::getDefaultTargetTriple(),
                       Engine);
  std::unique_ptr<driver::Compilation> Jobs(
      Clang.BuildCompilation(clangCommandLine(Home, Given, Saver)));
  if (!Jobs || Jobs->containsError() || Engine.hasErrorOccurred())
    return false;
  Build B = {Given, Home, *Jobs, {Home.IncludeDir, Given.UseHeaderCache}};
  if (B.has(OPT_help, OPT__help_hidden))
    printHelp(llvm::outs());
  if (B.has(OPT__version))
    llvm::outs() << "SYCL: Scythe " << Version << '\n';
  for (const std::string &Warning : Given.Warnings)
    B.warn(Warning);

  const llvm::Triple &Host = Jobs->getDefaultToolChain().getTriple();
  if (Host.getArch() != llvm::Triple::x86_64 || !Host.isOSLinux() ||
      Host.isX32())
    return llvm::createStringError("SYCL programs can be built only for x86-64 "
                                   "Linux, not for '" +
                                   Host.str() + "'");
  if (!Given.CompileCommands.empty() && !B.has(OPT__HASH_HASH_HASH))
    if (Error Problem = writeCompileCommands(B))
      return Problem;
  setUpLLVM(*Jobs);
  return JobRunner(B).runAll();
}

static Error become(const std::string &Program,
                    ArrayRef<const char *> CommandLine) {
  std::vector<const char *> Words = CommandLine;
  Words.front() = Program.c_str();
  Words.push_back(nullptr);
  ::execv(Words.front(), const_cast<char *const *>(Words.data()));
  return llvm::createFileError(Program, llvm::errnoAsErrorCode());
}

/// CMake scans C++20 files for modules with the clang-scan-deps that it finds
/// beside the compiler. The stock one refuses our options.
static Error becomeScanner(const Installation &Home,
                           ArrayRef<const char *> CommandLine,
                           llvm::StringSaver &Saver) {
  const std::string Scanner = Home.LLVMPrefix + "/bin/clang-scan-deps";
  if (!llvm::sys::fs::can_execute(Scanner))
    return llvm::createStringError("cannot find '" + Scanner +
                                   "'; install clang-tools-" +
                                   Twine(LLVM_VERSION_MAJOR));
  ArrayRef<const char *> Compile =
      CommandLine.drop_until([](StringRef Word) { return Word == "--"; });
  if (Compile.size() < 2)
    return become(Scanner, CommandLine);
  Compile = Compile.drop_front(2);
  Expected<std::vector<const char *>> Respelled =
      translateIntelOptions(Compile, Saver);
  if (!Respelled)
    return Respelled.takeError();
  Expected<Options> Given = parseOptions(*Respelled);
  if (!Given)
    return Given.takeError();
  std::vector<const char *> Words = CommandLine.drop_back(Compile.size());
  // The scanner finds Clang's headers and settings from the compiler's path.
  Words.back() = Home.StockClang.c_str();
  // clang++.cfg gives it the host's view of the program.
  if (Given->Enabled)
    Words.push_back(
        Saver.save("--config=" + Home.Prefix + "/bin/clang++.cfg").data());
  else
    llvm::append_range(Words, *Respelled);
  for (const std::string &Word : Given->ClangArguments)
    Words.push_back(Word.c_str());
  return become(Scanner, Words);
}

static Expected<bool> dispatch(ArrayRef<const char *> CommandLine,
                               ArrayRef<const char *> Expanded,
                               DiagnosticsEngine &Engine,
                               llvm::StringSaver &Saver) {
  Installation Home = Installation::find();
  if (llvm::sys::path::filename(CommandLine.front())
          .starts_with("clang-scan-deps"))
    return becomeScanner(Home, Expanded, Saver);
  // As with stock Clang, the name decides whether a .c file is C or C++.
  if (driver::ToolChain::getTargetAndModeFromProgramName(CommandLine.front())
          .ModeSuffix == "clang")
    Home.StockClang = Home.LLVMPrefix + "/bin/clang";
  Expected<std::vector<const char *>> Words =
      translateIntelOptions(Expanded.drop_front(), Saver);
  if (!Words)
    return Words.takeError();
  Expected<Options> Given = parseOptions(*Words);
  if (!Given)
    return Given.takeError();
  if (Given->Enabled)
    return build(Home, *Given, Engine, Saver);
  if (!llvm::equal(*Words, Expanded.drop_front())) {
    Words->insert(Words->begin(), CommandLine.front());
    return become(Home.StockClang, *Words);
  }
  if (CommandLine.size() != 2 || StringRef(CommandLine[1]) != "--help")
    return become(Home.StockClang, CommandLine);
  Options Help;
  Help.ClangArguments = {"--help"};
  return build(Home, Help, Engine, Saver);
}

int clang::scythe::runDriver(ArrayRef<const char *> CommandLine) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Expanded(CommandLine);
  Error Unreadable =
      driver::expandResponseFiles(Expanded, /*ClangCLMode=*/false, Memory);

  std::unique_ptr<DiagnosticOptions> Style =
      CreateAndPopulateDiagOpts(Expanded);
  Style->DiagnosticSuppressionMappingsFile.clear();
  TextDiagnosticPrinter Printer(llvm::errs(), *Style);
  Printer.setPrefix("clang++");
  DiagnosticsEngine Engine(llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), *Style,
                           &Printer,
                           /*ShouldOwnClient=*/false);
  ProcessWarningOptions(Engine, *Style, *llvm::vfs::getRealFileSystem(),
                        /*ReportDiags=*/false);

  Expected<bool> Succeeded =
      Unreadable ? std::move(Unreadable)
                 : dispatch(CommandLine, Expanded, Engine, Saver);
  if (Succeeded)
    return *Succeeded ? 0 : 1;
  report(Engine, Succeeded.takeError());
  return 1;
}
