//===- SourceCompiler.cpp - The compilations of one file ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "SourceCompiler.h"
#include "ClangVersions.h"
#include "DeviceOutputs.h"
#include "ForeignHost.h"
#include "ModuleUnits.h"
#include "RunProgram.h"
#include "StoredCode.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/SYCL/DeviceCompilation.h"
#include "clang/Frontend/SYCL/DeviceLibraryFile.h"
#include "clang/Frontend/SYCL/HostCompilation.h"
#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "clang/Frontend/SYCL/PrefixReplay.h"
#include "clang/Frontend/SYCL/UserPrecompiledHeader.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/TimeProfiler.h"

using namespace clang;
using namespace clang::scythe;
using llvm::Error;

static Error failIf(bool Failed) {
  return Failed ? llvm::make_error<ReportedError>() : Error::success();
}

static ArrayRef<const char *> argumentsAfterCC1(const driver::Command &Job) {
  return ArrayRef(Job.getArguments()).drop_front();
}

static std::vector<DeviceCompilationPlan> deviceCompilationsOf(const Build &B) {
  return B.Given.HostOnly ? std::vector<DeviceCompilationPlan>()
                          : planCompilations(B.Given.Targets);
}

void SourceCompiler::print(const driver::Command &Job) const {
  auto Print = [&](StringRef Title, const Arguments &CC1) {
    llvm::errs() << " (in-process: " << Title << ")\n ";
    llvm::sys::printArg(llvm::errs(), Job.getExecutable(), /*Quote=*/true);
    llvm::errs() << " \"-cc1\"";
    for (StringRef Word : CC1)
      llvm::sys::printArg(llvm::errs() << ' ', Word, /*Quote=*/true);
    llvm::errs() << '\n';
  };
  const driver::types::ID Input = Job.getInputInfos().front().getType();
  if (driver::types::isCXX(Input) && Input != driver::types::TY_ModuleFile)
    for (const DeviceCompilationPlan &Device : deviceCompilationsOf(B))
      Print("device compilation for " +
                llvm::join(llvm::map_range(Device.Targets, nameOf), ", "),
            deviceArguments(B, argumentsAfterCC1(Job), Device));
  if (!B.Given.DeviceOnly)
    Print("host compilation", hostArguments(B, argumentsAfterCC1(Job)));
}

Error SourceCompiler::runAsClangWould(const FrontendJob &ToRun,
                                      StringRef Header) {
  SemaOptions Checks = B.Given.semaOptions();
  HostAction Action(Checks,
                    {UsesModules || !Header.empty() ? &Table : nullptr, Header,
                     ToEmbed.HasOptimizedKernels},
                    ToEmbed.Claims);
  return failIf(!Runner.run(ToRun, Action, [&](CompilerInstance &Clang) {
    if (Clang.getLangOpts().SYCLIsDevice && !B.Given.DeviceOnly)
      Clang.addDependencyCollector(DeviceIncludes);
    else
      addDependencies(Clang, ToRun, *DeviceIncludes);
    Action.prepare(Clang);
  }));
}

/// The output has the text of every compilation, each under a test that holds
/// in that compilation alone. So it can be compiled, and a compiler cache sees
/// all that counts.
Error SourceCompiler::preprocess(FrontendJob &Host) {
  FrontendOptions &Frontend = Host.Invocation.getFrontendOpts();
  const auto &Output = Host.Invocation.getPreprocessorOutputOpts();
  bool PrintsText =
      Frontend.ProgramAction == frontend::PrintPreprocessedInput &&
      Output.ShowCPP;
  includeTextOfPrecompiledHeader(Host.Invocation,
                                 B.Jobs.getDriver().getDiags());
  std::string Destination = Frontend.OutputFile, Text;
  bool IsModuleUnit = false;
  auto Append = [&](FrontendJob &View, const Twine &Test) -> Error {
    std::string Path = B.makeTemporary("sycl-view", "ii");
    View.Invocation.getFrontendOpts().OutputFile = Path;
    if (Error Problem = runAsClangWould(View, ""))
      return Problem;
    if (auto Written = llvm::MemoryBuffer::getFile(Path);
        Written && PrintsText) {
      std::string Own = (*Written)->getBuffer().str();
      IsModuleUnit |= takeModuleIntroducer(Own);
      Text += (Test + "\n" + Own).str();
    }
    return Error::success();
  };

  Expected<MacroTable> Macros = sharedMacrosOf(B, Host.Invocation);
  if (!Macros)
    return Macros.takeError();
  for (const DeviceCompilationPlan &Device : deviceCompilationsOf(B)) {
    Expected<FrontendJob> View =
        makeDeviceFrontendJob(B, Planned, Device, Host.Invocation, *Macros);
    if (!View)
      return View.takeError();
    if (B.Given.DeviceOnly) {
      View->Invocation.getDependencyOutputOpts() =
          Host.Invocation.getDependencyOutputOpts();
      return runAsClangWould(*View, "");
    }
    if (!B.Cache.usesSYCL(Runner, *View))
      break;
    if (Error Problem = Append(*View, "#elif defined(" + Device.Macro + ")"))
      return Problem;
  }
  if (Text.empty())
    return runAsClangWould(Host, "");
  std::string DeviceText = std::exchange(Text, "");
  if (Error Problem = Append(Host, "#ifndef __SYCL_DEVICE_ONLY__"))
    return Problem;
  return llvm::scythe::writeFile(
      Destination.empty() ? "-" : Destination,
      (IsModuleUnit ? "module;\n" : "") + Text + DeviceText +
          "#else\n#error \"this file was preprocessed with other "
          "-fsycl-targets\"\n#endif\n");
}

Error SourceCompiler::compileForDevices(const FrontendJob &Host,
                                        bool WantsCode) {
  Context = makeDeviceContext(B);
  SemaOptions Checks = B.Given.semaOptions();
  Expected<MacroTable> Macros = sharedMacrosOf(B, Host.Invocation);
  if (!Macros)
    return Macros.takeError();
  for (const DeviceCompilationPlan &Plan : deviceCompilationsOf(B)) {
    Expected<FrontendJob> Device =
        makeDeviceFrontendJob(B, Planned, Plan, Host.Invocation, *Macros);
    if (!Device)
      return Device.takeError();
    llvm::TimeTraceScope Timed("SYCL device compilation", Plan.Triple);
    bool IsFirst = Devices.empty();
    if (!B.Cache.prepare(Runner, *Device) && IsFirst && !B.Given.DeviceOnly)
      break;
    DeviceAction Action(Checks, WantsCode ? Context.get() : nullptr,
                        IsFirst ? nullptr : &Table);
    if (!Runner.run(*Device, Action, [&](CompilerInstance &Clang) {
          collectDependencies(Clang, *Device, DeviceIncludes);
        }))
      return failIf(true);
    B.Cache.release();
    if (Action.Result.Code)
      if (Error Problem = linkDeviceLibraryFile(*Action.Result.Code, *Device,
                                                B.Home.IncludeDir))
        return Problem;
    Devices.push_back({Plan, std::move(Action.Result.Code)});
    if (Action.Result.ModuleFile)
      DeviceModules[modulePartOf(Device->Invocation)] =
          Action.Result.ModuleFile;
    if (IsFirst) {
      UsesModules =
          Action.Result.IsModuleUnit || mayImportModules(Host.Invocation);
      Table = std::move(Action.Result.Table);
      Variables = std::move(Action.Result.Variables);
    }
  }
  if (!Devices.empty() || !B.Given.IntegrationHeader.empty())
    IntegrationHeader = writeIntegrationHeader(Table, Variables);
  return Error::success();
}

static bool exportsFunctions(const llvm::Module &Code) {
  return llvm::any_of(Code, [](const llvm::Function &F) {
    return !F.isDeclaration() && !F.hasLocalLinkage() &&
           !llvm::scythe::isKernel(F);
  });
}

/// Returns the records that a device link needs from this file, if any, and
/// leaves only kernels in the code.
std::string SourceCompiler::setAsideForDeviceLink() {
  bool IsLinked = llvm::any_of(Devices, [](const DeviceResult &Device) {
    return Device.Code &&
           (exportsFunctions(*Device.Code) || !importsOf(*Device.Code).empty());
  });
  if (!IsLinked)
    return "";
  std::vector<StoredCode> Stored;
  Digest Contents;
  bool KernelsImport = false;
  for (auto &[Plan, Code] : Devices) {
    if (!Code)
      continue;
    Stored.push_back(
        {SourceName, "", Plan.Targets, Settings, toBitcode(*Code)});
    Contents << serialize(Stored.back());
    keepOnlyKernels(*Code);
    KernelsImport |= !importsOf(*Code).empty();
  }
  // The name is what a linker shows if there was no device link.
  if (KernelsImport)
    ToEmbed.ExternalImageSet =
        "__scythe_link_with_clang_fsycl_for_SYCL_EXTERNAL_" +
        toHex(Contents.value());
  std::string Records;
  for (StoredCode &Record : Stored) {
    Record.ImageSetSymbol = ToEmbed.ExternalImageSet;
    Records += serialize(Record);
  }
  return Records;
}

Error SourceCompiler::buildImages() {
  llvm::TimeTraceScope Timed("SYCL device images");
  std::string Records = setAsideForDeviceLink();
  ImageSet Images(B, Settings);
  std::unique_ptr<llvm::Module> Extras;
  if (!Table.empty() && ToEmbed.ExternalImageSet.empty()) {
    for (const auto &[Plan, Code] : Devices)
      if (Code)
        if (Error Problem = Images.add(*Code, Plan.Targets))
          return Problem;
    Extras = Images.takeModule(ImageSetName, *Context);
    ToEmbed.HasOptimizedKernels = Settings.OptLevel > 0 && !Extras->empty();
  }
  if (!Records.empty()) {
    if (!Extras)
      Extras = makeHostModule(B, *Context);
    storeCode(*Extras, Records);
  }
  if (Extras)
    ToEmbed.Bitcode = toBitcode(*Extras);
  if (B.Given.RemarkParams)
    printParamRemarks(Table, Images.arguments(), llvm::errs());
  return Error::success();
}

Error SourceCompiler::compileWithModules(FrontendJob &Host) {
  if (!B.Given.HostCompiler.empty())
    return llvm::createStringError(
        "'-fsycl-host-compiler' cannot be used with C++20 modules");
  if (Error Problem = compileIntegrationHeader(Host, IntegrationHeader)
                          .moveInto(ToEmbed.Table))
    return Problem;
  embedAfterOptimizing(Host.Invocation.getCodeGenOpts(), ToEmbed);
  if (Error Problem = runAsClangWould(Host, ""))
    return Problem;
  const StringRef Output = moduleOutputOf(Host.Invocation);
  if (Output.empty())
    return Error::success();
  ModuleParts Parts;
  for (const auto &[Name, File] : DeviceModules)
    Parts[Name] = {File->Data.data(), File->Data.size()};
  if (Host.Invocation.getFrontendOpts().ProgramAction ==
      frontend::GenerateModuleInterface)
    if (Error Problem = storeEmbedding(ToEmbed, Parts))
      return Problem;
  return appendModuleParts(Output, Parts);
}

Error SourceCompiler::compileForHost(FrontendJob &Host) {
  llvm::TimeTraceScope Timed("SYCL host compilation");
  Devices.clear();
  Context.reset();
  FrontendOptions &Frontend = Host.Invocation.getFrontendOpts();
  if (UsesModules)
    return compileWithModules(Host);
  if (!B.Given.HostCompiler.empty() &&
      Frontend.ProgramAction == frontend::EmitObj) {
    if (Error Problem = compileWithForeignHost(B, Host.Invocation, Table,
                                               Variables, ToEmbed)
                            .moveInto(IntegrationHeader))
      return Problem;
    if (Host.Invocation.getDependencyOutputOpts().OutputFile.empty())
      return Error::success();
    // The other compiler would list our temporary header.
    Frontend.ProgramAction = frontend::RunPreprocessorOnly;
    return runAsClangWould(Host, "");
  }
  if (!IntegrationHeader.empty()) {
    DiagnosticsEngine &Engine = B.Jobs.getDriver().getDiags();
    if (!precompiledHeaderMatchesText(Host.Invocation, Engine))
      includeTextOfPrecompiledHeader(Host.Invocation, Engine);
    B.Cache.prepare(Runner, Host, IntegrationHeader);
  }
  embedAfterOptimizing(Host.Invocation.getCodeGenOpts(), ToEmbed);
  Error Result = runAsClangWould(Host, IntegrationHeader);
  B.Cache.release();
  return Result;
}

Error SourceCompiler::compile(FrontendJob &Host) {
  frontend::ActionKind Action = Host.Invocation.getFrontendOpts().ProgramAction;
  bool WritesCode = llvm::is_contained(
      {frontend::EmitObj, frontend::EmitAssembly, frontend::EmitBC,
       frontend::EmitLLVM, frontend::EmitLLVMOnly,
       frontend::GenerateModuleInterface},
      Action);
  if (Action == frontend::GenerateHeaderUnit)
    return llvm::createStringError("header units cannot be used with -fsycl; "
                                   "include the header in a named module");
  if (Action == frontend::GenerateModuleInterface &&
      (B.Given.DeviceOnly || !B.Given.HostCompiler.empty()))
    return llvm::createStringError(
        "a module file cannot be written with '-fsycl-device-only' or "
        "'-fsycl-host-compiler'");
  if (!B.Given.HostCompiler.empty() && WritesCode &&
      Action != frontend::EmitObj)
    return llvm::createStringError(
        "'-fsycl-host-compiler' makes object files only, so it cannot be used "
        "with -S, -emit-llvm, -flto or -save-temps");
  if (WritesCode || Action == frontend::ParseSyntaxOnly ||
      Action == frontend::GenerateReducedModuleInterface)
    if (Error Problem =
            compileForDevices(Host, WritesCode || B.Given.RemarkParams))
      return Problem;

  if (B.has(options::OPT_save_temps_EQ) && !Devices.empty())
    if (Error Problem =
            saveDeviceStages(B, Host.Invocation, Devices, IntegrationHeader))
      return Problem;
  if (B.Given.DeviceOnly && WritesCode)
    return writeDeviceOutputs(B, Host.Invocation, Devices, Table);
  if (Error Problem = buildImages())
    return Problem;
  return B.Given.DeviceOnly ? Error::success() : compileForHost(Host);
}

Error SourceCompiler::runCompilations(FrontendJob &Host) {
  CompilerInvocation &Invocation = Host.Invocation;
  const FrontendOptions &Frontend = Invocation.getFrontendOpts();
  DeviceIncludes = makeIncludeCollector(Invocation.getDependencyOutputOpts());
  const FrontendInputFile &Input = Frontend.Inputs.front();
  const bool IsModuleFile =
      Input.getKind().getFormat() == InputKind::Precompiled;
  if (IsModuleFile)
    if (Error Problem = loadEmbedding(Input.getFile()).moveInto(ToEmbed))
      return Problem;
  if (IsModuleFile || Input.getKind().getLanguage() == Language::LLVM_IR) {
    embedAfterOptimizing(Invocation.getCodeGenOpts(), ToEmbed);
    return runAsClangWould(Host, "");
  }
  if (Frontend.ProgramAction == frontend::PrintPreprocessedInput ||
      Frontend.ProgramAction == frontend::RunPreprocessorOnly)
    return preprocess(Host);

  SourceName = Invocation.getCodeGenOpts().MainFileName;
  Settings = deviceJobOf(B, Invocation);
  if (Error Problem = compile(Host))
    return Problem;
  if (B.Given.IntegrationHeader.empty())
    return Error::success();
  return llvm::scythe::writeFile(B.Given.IntegrationHeader, IntegrationHeader);
}

Error SourceCompiler::run(const driver::Command &Job) {
  Planned = argumentsAfterCC1(Job);
  Expected<FrontendJob> Host = makeFrontendJob(B, hostArguments(B, Planned));
  if (!Host)
    return Host.takeError();
  const FrontendOptions &Frontend = Host->Invocation.getFrontendOpts();
  // The host's compilation takes its options with it.
  const std::string TracePath = Frontend.TimeTracePath;
  if (TracePath.empty())
    return runCompilations(*Host);

  llvm::timeTraceProfilerInitialize(Frontend.TimeTraceGranularity, "clang++",
                                    Frontend.TimeTraceVerbose);
  Error Problem = runCompilations(*Host);
  SmallString<0> Trace;
  llvm::raw_svector_ostream OS(Trace);
  llvm::timeTraceProfilerWrite(OS);
  llvm::timeTraceProfilerCleanup();
  return Problem ? std::move(Problem)
                 : llvm::scythe::writeFile(TracePath, Trace);
}
