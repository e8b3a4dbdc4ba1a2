//===- FrontendArguments.cpp - The -cc1 command lines ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "FrontendArguments.h"
#include "ClangVersions.h"
#include "ForeignHost.h"
#include "RunProgram.h"
#include "clang/Driver/Driver.h"
#include "clang/Frontend/SYCL/PrefixProbe.h"
#include "clang/Frontend/SYCL/UserPrecompiledHeader.h"
#include "clang/Sema/SYCL/Marks.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::scythe;
using namespace clang::options;

/// Options that start so concern the host's machine, its tools or its outputs.
/// Any other reaches the devices, since a new one may change a type's layout.
static constexpr StringRef HostOnlyPrefixes[] = {"-m",
                                                 "-pic-",
                                                 "-pg",
                                                 "-tune-cpu",
                                                 "-target-",
                                                 "-stack-",
                                                 "-fstack-",
                                                 "-fsplit-stack",
                                                 "-fcf-protection",
                                                 "-funwind-tables",
                                                 "-fmath-errno",
                                                 "-fsanitize",
                                                 "-fno-sanitize",
                                                 "-fprofile",
                                                 "-fcoverage",
                                                 "-coverage",
                                                 "-finstrument",
                                                 "-fxray",
                                                 "-fpatchable",
                                                 "-ftrapv",
                                                 "-frounding-math",
                                                 "-ffp-exception-behavior",
                                                 "-flto",
                                                 "-funified-lto",
                                                 "-ffat-lto",
                                                 "-fwhole-program",
                                                 "-fsplit-lto",
                                                 "-fopenmp",
                                                 "-fveclib",
                                                 "-fembed",
                                                 "-fpass-plugin",
                                                 "-ftime-",
                                                 "-fwritable-strings",
                                                 "-dwarf-ext-refs",
                                                 "-fmodule-format",
                                                 "-split-dwarf",
                                                 "-opt-record",
                                                 "-serialize-diagnostic",
                                                 "-dependency-",
                                                 "-MT",
                                                 "-MP",
                                                 "-H",
                                                 "-header-include",
                                                 "-record-command-line",
                                                 "-gkey-instructions",
                                                 "-fzero-call",
                                                 "-disable-free",
                                                 "-clear-ast",
                                                 "-Rpass",
                                                 "-ftrivial-auto-var-init",
                                                 "-vectorize-"};

static bool isHostOnly(const llvm::opt::Arg &Argument) {
  const llvm::opt::Option Option = Argument.getOption();
  // These -m options are about the source, or relax floating point.
  if (Option.matches(OPT_main_file_name) || Option.matches(OPT_mreassociate) ||
      Argument.getSpelling().starts_with("-menable-no-") ||
      Argument.getSpelling().starts_with("-mlong-double") ||
      Argument.getSpelling().starts_with("-mms-"))
    return false;
  return Option.matches(OPT_v) || Option.matches(OPT_triple) ||
         llvm::any_of(HostOnlyPrefixes, [&](StringRef Prefix) {
           return Argument.getSpelling().starts_with(Prefix);
         });
}

/// These come first, so that the user's own options can override them.
static Arguments commonArguments(const Build &B) {
  Arguments Common = {"-sycl-std=2020", "-D__SCYTHE__=1"};
  llvm::append_range(Common, B.Given.macroArguments());
  return Common;
}

/// After the user's own -isystem, and before Clang's.
static void addIncludeDirectory(const Build &B, Arguments &CC1) {
  CC1.insert(llvm::find(CC1, "-internal-isystem"),
             {"-internal-isystem", B.Home.IncludeDir});
}

Arguments clang::scythe::hostArguments(const Build &B,
                                       ArrayRef<const char *> Planned) {
  Arguments CC1 = commonArguments(B);
  llvm::append_values(CC1, "-fsycl-is-host", "-DSYCL_EXTERNAL=");
  llvm::append_range(CC1, Planned);
  addIncludeDirectory(B, CC1);
  return CC1;
}

static void addTargetArguments(const Build &B,
                               const DeviceCompilationPlan &Device,
                               Arguments &CC1) {
  llvm::append_values(CC1, "-triple", Device.Triple,
                      "-D" + Device.Macro + "=1");
  TargetKind Kind = Device.Targets.front().Kind;
  if (Device.Processor.empty()) {
    Kind = TargetKind::SPIRV;
    // With them, a `break` meets the other paths at the end of its scope. Only
    // jump threading would undo that, and the CPU's vectoriser cannot have it.
    CC1.emplace_back("-disable-lifetime-markers");
  } else {
    llvm::append_values(CC1, "-target-cpu", Device.Processor);
    // As nvcc and hipcc do.
    if (!B.has(OPT_ffp_contract, OPT_ffp_model_EQ))
      CC1.emplace_back("-ffp-contract=fast-honor-pragmas");
  }
  if (Kind == TargetKind::NVPTX) {
    // Offers every builtin; the code generator picks the oldest PTX that
    // serves.
    llvm::append_values(CC1, "-target-feature", LatestPTXFeature);
    StringRef Number = StringRef(Device.Processor).drop_front(3);
    CC1.push_back(
        "-D__SYCL_CUDA_ARCH__=" + Number.take_while(llvm::isDigit).str() + "0");
    // Libraries take it to mean that the language is CUDA.
    CC1.insert(CC1.begin(), "-U__CUDA_ARCH__");
  }
  if (Kind == TargetKind::AMDGCN) {
    // Shared and host USM are both, and there the plain instructions can lose
    // an update.
    if (!B.has(OPT_fno_atomic_fine_grained_memory))
      CC1.emplace_back("-fatomic-fine-grained-memory");
    if (!B.has(OPT_fno_atomic_remote_memory))
      CC1.emplace_back("-fatomic-remote-memory");
  }
  for (const auto &[ForKind, Word] : B.Given.DeviceArguments)
    if (!ForKind || ForKind == Kind ||
        (ForKind == TargetKind::NativeCPU && Kind == TargetKind::SPIRV))
      CC1.push_back(Word);
}

Arguments clang::scythe::deviceArguments(const Build &B,
                                         ArrayRef<const char *> Planned,
                                         const DeviceCompilationPlan &Device) {
  Arguments CC1 = commonArguments(B);
  llvm::append_values(CC1, "-fsycl-is-device", "-funroll-loops",
                      "-disable-O0-optnone",
                      ("-DSYCL_EXTERNAL=__attribute__((__annotate__(\"" +
                       MarkPrefix + mark::External + "\")))")
                          .str(),
                      // Shuffles pass on values that some work-items never set.
                      "-no-enable-noundef-analysis", "-isystem",
                      B.Home.IncludeDir + DeviceWrappersFolder.str());

  unsigned MissingIndex, MissingCount;
  llvm::opt::InputArgList Host = getDriverOptTable().ParseArgs(
      Planned, MissingIndex, MissingCount, llvm::opt::Visibility(CC1Option));
  for (const llvm::opt::Arg *Argument : Host) {
    const llvm::opt::Option Option = Argument->getOption();
    // The host's headers must see the host's macros in every compilation.
    if (Option.matches(OPT_triple) || Option.matches(OPT_target_cpu) ||
        Option.matches(OPT_target_feature)) {
      llvm::append_values(CC1, "-aux" + Argument->getSpelling().str(),
                          Argument->getValue());
    } else if (!isHostOnly(*Argument)) {
      llvm::opt::ArgStringList Words;
      Argument->render(Host, Words);
      llvm::append_range(CC1, Words);
    }
  }
  addIncludeDirectory(B, CC1);
  // Else glibc defines printf, putchar and memcpy by way of its own insides.
  llvm::append_values(CC1, "-U_FORTIFY_SOURCE", "-D__NO_INLINE__=1");
  // What looks unused or unknown to a device may be the host's.
  llvm::append_values(CC1, "-Wno-unused", "-Wno-unused-parameter",
                      "-Wno-unused-but-set-parameter", "-Wno-unknown-pragmas",
                      "-Wno-source-uses-openmp", "-Wno-ignored-attributes",
                      "-Wno-unknown-attributes", "-Wno-unknown-warning-option",
                      "-Wno-ignored-pragmas", "-Wno-extra-semi",
                      "-Wno-c++98-compat-extra-semi");
  addTargetArguments(B, Device, CC1);
  return CC1;
}

Expected<FrontendJob> clang::scythe::makeFrontendJob(const Build &B,
                                                     const Arguments &CC1) {
  SmallVector<const char *, 128> Words;
  for (const std::string &Word : CC1)
    Words.push_back(B.Jobs.getArgs().MakeArgString(Word));
  FrontendJob Result;
  if (!CompilerInvocation::CreateFromArgs(Result.Invocation, Words,
                                          B.Jobs.getDriver().getDiags(),
                                          B.Home.StockClang.c_str()))
    return llvm::make_error<ReportedError>();
  return Result;
}

Expected<MacroTable>
clang::scythe::sharedMacrosOf(const Build &B, const CompilerInvocation &Host) {
  MacroTable Macros = predefinedMacrosOf(Host);
  // Code that tests this one wants to know what it can compile.
  Macros.erase("__BITINT_MAXWIDTH__");
  if (!B.Given.HostCompiler.empty())
    if (llvm::Error Problem = adoptForeignOpenMP(B, Macros))
      return Problem;
  return Macros;
}

Expected<FrontendJob> clang::scythe::makeDeviceFrontendJob(
    const Build &B, ArrayRef<const char *> Planned,
    const DeviceCompilationPlan &Device, const CompilerInvocation &Host,
    const MacroTable &Macros) {
  Expected<FrontendJob> Result =
      makeFrontendJob(B, deviceArguments(B, Planned, Device));
  if (!Result)
    return Result;
  CompilerInvocation &Invocation = Result->Invocation;
  // For __has_feature; no device code is instrumented because of this.
  Invocation.getLangOpts().Sanitize = Host.getLangOpts().Sanitize;
  adoptMacros(Invocation, Macros, /*KeepOthers=*/true);
  DiagnosticsEngine &Engine = B.Jobs.getDriver().getDiags();
  includeTextOfPrecompiledHeader(Invocation, Engine);
  return Result;
}

llvm::scythe::DeviceJob
clang::scythe::deviceJobOf(const Build &B, const CompilerInvocation &Host) {
  using llvm::Attribute;
  const CodeGenOptions &CodeGen = Host.getCodeGenOpts();
  llvm::scythe::DeviceJob Job;
  if (CodeGen.hasReducedDebugInfo())
    Job.DebugLevel = 2;
  else if (CodeGen.getDebugInfo() > llvm::codegenoptions::LocTrackingOnly)
    Job.DebugLevel = 1;
  // Few mean to run unoptimised kernels, unless they say so or are debugging.
  Job.OptLevel =
      B.has(OPT_O_Group) || Job.DebugLevel == 2 ? CodeGen.OptimizationLevel : 2;
  Job.FastMath = Host.getLangOpts().UnsafeFPMath;
  Job.FlushDenormals = B.Given.FlushDenormals;
  Job.IdsFitInInt = B.Given.IdsFitInInt;
  Job.DropDeadParams = B.Given.DropDeadParams;
  Job.RecursionDepth = B.Given.RecursionDepth;
  Job.KeepIR = B.Given.Specialize;
  Job.IsImplicit = B.Given.HasDefaultTargets && !B.Given.DeviceOnly;
  Job.HostCPU = Host.getTargetOpts().CPU;
  Job.HostFeatures = llvm::join(Host.getTargetOpts().FeaturesAsWritten, ",");
  for (auto [Sanitizer, Kind] :
       {std::pair{SanitizerKind::Address, Attribute::SanitizeAddress},
        std::pair{SanitizerKind::Thread, Attribute::SanitizeThread},
        std::pair{SanitizerKind::Memory, Attribute::SanitizeMemory}})
    if (Host.getLangOpts().Sanitize.has(Sanitizer))
      Job.HostSanitizers.push_back(Kind);
  return Job;
}
