//===- Options.cpp - Scythe's command-line options ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "clang/Options/Options.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;
using namespace clang::scythe;
using llvm::createStringError;
using llvm::Error;

namespace {

/// Spelled -fNAME to set it and -fno-NAME to clear it.
struct Switch {
  StringRef Name;
  bool Options::*Member;
  StringRef Help;
};

/// Spelled PREFIXVALUE.
struct Text {
  StringRef Prefix;
  std::string Options::*Member;
  StringRef Value, Help;
};

class OptionParser {
public:
  explicit OptionParser(ArrayRef<const char *> Arguments)
      : Arguments(Arguments), Words(Arguments.begin(), Arguments.end()) {}

  Expected<Options> run();

private:
  /// Returns whether \p Argument was ours.
  Expected<bool> parseOwn(StringRef Argument);
  bool parseSimple(StringRef Argument);
  Error parseTargets(StringRef List);
  Error parseArchitectures(StringRef List);
  Error parseSubGroupSize(StringRef Size);
  Error parseRecursionDepth(StringRef Depth);
  Error parseForwarded(StringRef Option);
  void passToClang();
  Error finish();

  ArrayRef<const char *> Arguments;
  const llvm::opt::InputArgList Words;
  unsigned Next = 0;
  Options Result;
  std::vector<DeviceTarget> Architectures;
};

} // namespace

static constexpr Switch Switches[] = {
    {"sycl", &Options::Enabled, "Compile SYCL, and link with its runtime"},
    {"sycl-device-only", &Options::DeviceOnly,
     "Write the device's code alone; see -S and -emit-llvm"},
    {"sycl-host-only", &Options::HostOnly, "Run no device pass"},
    {"sycl-link", &Options::LinkOnly,
     "Link only the device code of objects, into one more object"},
    {"sycl-kernel-exceptions", &Options::KernelExceptions,
     "Let kernels throw; the host gets a sycl::exception"},
    {"sycl-bounds-check", &Options::BoundsCheck,
     "Fail a kernel that uses an accessor out of range"},
    {"sycl-id-queries-fit-in-int", &Options::IdsFitInInt,
     "Assume that no range has more than INT_MAX work-items"},
    {"sycl-dead-args-optimization", &Options::DropDeadParams,
     "Drop parameters that a kernel never reads (default)"},
    {"gpu-flush-denormals-to-zero", &Options::FlushDenormals,
     "Let NVIDIA and AMD GPUs take denormal floats as zero"},
    {"sycl-unnamed-lambda", &Options::AnnouncesUnnamedKernels,
     "Tell libraries that kernels need no names (default)"},
    {"sycl-specialize", &Options::Specialize,
     "Keep IR, so that busy kernels are specialised as they run (default)"},
    {"sycl-header-cache", &Options::UseHeaderCache,
     "Keep <sycl/sycl.hpp> precompiled (default)"},
    {"sycl-use-spirv-backend-for-spirv-gen", &Options::UseSPIRVBackend,
     "Use LLVM's SPIR-V back end (default), not llvm-spirv"}};

static constexpr Text Texts[] = {
    {"-fsycl-int-header=", &Options::IntegrationHeader, "FILE",
     "Keep the integration header"},
    {"-fsycl-host-compiler=", &Options::HostCompiler, "PROGRAM",
     "Compile the host's code with g++"},
    {"--cuda-path=", &Options::CudaPath, "DIR", "Take libdevice from here"},
    {"--rocm-path=", &Options::RocmPath, "DIR",
     "Take ROCm's device libraries from here"}};

static constexpr std::pair<StringRef, StringRef> OtherHelp[] = {
    {"-fsycl-targets=LIST",
     "Of spir64, native_cpu, nvptx64-nvidia-cuda, amdgcn-amd-amdhsa, "
     "nvidia_gpu_sm_NN, amd_gpu_gfxNNN and all; default spir64,native_cpu"},
    {"--offload-arch=LIST", "Build for these GPUs, such as sm_90 or gfx90a"},
    {"-Xsycl-target-backend[=TARGET] ARGS",
     "Takes --cuda-gpu-arch= and --offload-arch="},
    {"-Xsycl-target-frontend[=TARGET] ARGS",
     "Pass -D, -U, -I or -W options to device passes alone"},
    {"-Xcuda-ptxas ARG", "Pass an option to CUDA's ptxas"},
    {"-fsycl-default-sub-group-size=N", "For kernels that require no size"},
    {"-fsycl-recursion-depth=N", "How deep kernels may recurse; default 128"},
    {"-fsycl-host-compiler-options=ARGS", "Pass options to that compiler"},
    {"-Rsycl-kernel-params", "Print the parameters of each kernel"},
    {"-W[no-]sycl-host-pointer",
     "Warn of captured pointers to host memory (default)"},
    {"-W[no-]sycl-device-has",
     "Warn of aspects that a function's device_has lacks (default)"},
    {"-W[no-]sycl-extensions",
     "Warn of C++ that SYCL 2020 bars from kernels (with -pedantic)"},
    {"-W[no-]sycl-large-capture", "Warn of captures over 4 KiB"}};

std::vector<std::string> Options::macroArguments() const {
  std::vector<std::string> Macros;
  if (BoundsCheck)
    Macros.emplace_back("-D__SCYTHE_BOUNDS_CHECK__=1");
  if (AnnouncesUnnamedKernels)
    Macros.emplace_back("-D__SYCL_UNNAMED_LAMBDA__=1");
  return Macros;
}

void clang::scythe::printHelp(raw_ostream &OS) {
  auto Print = [&](const Twine &Option, StringRef Help) {
    OS << llvm::formatv("  {0,-39} {1}\n", Option.str(), Help);
  };
  OS << "\nSYCL OPTIONS (each -f switch also has a -fno- form):\n";
  for (const Switch &Option : Switches)
    Print("-f" + Option.Name, Option.Help);
  for (const Text &Option : Texts)
    Print(Option.Prefix + Option.Value, Option.Help);
  for (const auto &[Option, Help] : OtherHelp)
    Print(Option, Help);
}

static std::vector<std::string> splitWords(StringRef Words) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Words, Saver, Split);
  return {Split.begin(), Split.end()};
}

bool OptionParser::parseSimple(StringRef Argument) {
  for (const Text &Option : Texts)
    if (Argument.consume_front(Option.Prefix)) {
      Result.*Option.Member = Argument;
      return true;
    }
  if (Argument.consume_front("-fsycl-host-compiler-options=")) {
    llvm::append_range(Result.HostCompilerArguments, splitWords(Argument));
    return true;
  }
  if (Argument == "-Rsycl-kernel-params" ||
      Argument == "-Rno-sycl-kernel-params") {
    Result.RemarkParams = !Argument.starts_with("-Rno-");
    return true;
  }
  if (StringRef Flag = Argument;
      Flag.consume_front("-W") && isWarningFlag(Flag)) {
    Result.WarningFlags.emplace_back(Flag);
    return true;
  }
  // The runtime is linked anyway, and another compiler's warnings are off.
  if (Argument == "-lsycl" || Argument == "-sycl-std=2020" ||
      Argument.starts_with("-Wno-sycl-"))
    return true;
  // These change only the size of a file.
  if (Argument == "--offload-compress" || Argument == "--no-offload-compress" ||
      Argument.starts_with("--offload-compression-level="))
    return true;
  if (!Argument.consume_front("-f"))
    return false;
  bool IsOn = !Argument.consume_front("no-");
  for (const Switch &Option : Switches)
    if (Argument == Option.Name) {
      Result.*Option.Member = IsOn;
      return true;
    }
  // It has no effect here, but is Clang's own without -fsycl.
  return Argument.split('=').first == "gpu-inline-threshold";
}

Error OptionParser::parseTargets(StringRef List) {
  Result.Targets.clear();
  Result.NamesIntelGPU = false;
  for (StringRef Name : llvm::split(List, ',')) {
    Result.NamesIntelGPU |= isIntelGPU(Name.trim());
    auto Named = parseTarget(Name.trim());
    if (!Named)
      return Named.takeError();
    for (const DeviceTarget &Target : *Named)
      addTarget(Result.Targets, Target);
  }
  return Error::success();
}

Error OptionParser::parseArchitectures(StringRef List) {
  for (StringRef Arch : llvm::split(List, ',')) {
    Expected<DeviceTarget> Target = parseArchitecture(Arch);
    if (!Target)
      return Target.takeError();
    Architectures.push_back(*Target);
  }
  return Error::success();
}

Error OptionParser::parseSubGroupSize(StringRef Size) {
  Result.DefaultSubGroupSize = 0;
  if (Size == "automatic" || Size == "primary" ||
      (!Size.getAsInteger(10, Result.DefaultSubGroupSize) &&
       llvm::isPowerOf2_32(Result.DefaultSubGroupSize)))
    return Error::success();
  return createStringError(
      "'-fsycl-default-sub-group-size=' takes a power of two, "
      "'automatic' or 'primary', not '" +
      Size + "'");
}

Error OptionParser::parseRecursionDepth(StringRef Depth) {
  constexpr unsigned Deepest = 1000000;
  if (!Depth.getAsInteger(10, Result.RecursionDepth) &&
      Result.RecursionDepth > 0 && Result.RecursionDepth <= Deepest)
    return Error::success();
  return createStringError(
      "'-fsycl-recursion-depth=' takes a number from 1 to " + Twine(Deepest) +
      ", not '" + Depth + "'");
}

static bool consumeArchitectureOption(StringRef &Argument) {
  return Argument.consume_front("--offload-arch=") ||
         Argument.consume_front("--cuda-gpu-arch=");
}

/// Parses -Xsycl-target-STAGE[=TARGET] and the words after it.
Error OptionParser::parseForwarded(StringRef Option) {
  if (Next == Arguments.size())
    return createStringError("argument to '" + Option + "' is missing");
  auto [Stage, TargetName] = Option.split('=');
  std::optional<TargetKind> Kind;
  if (!TargetName.empty()) {
    auto Named = parseTarget(TargetName);
    if (!Named)
      return Named.takeError();
    Kind = Named->front().Kind;
  }
  std::string Ignored;
  for (const std::string &Word : splitWords(Arguments[Next++])) {
    StringRef Value = Word;
    if (Stage.ends_with("frontend")) {
      Result.DeviceArguments.emplace_back(Kind, Word);
    } else if (consumeArchitectureOption(Value)) {
      if (Error Problem = parseArchitectures(Value))
        return Problem;
    } else {
      Ignored += " " + Word;
    }
  }
  if (!Ignored.empty())
    Result.Warnings.push_back(("'" + Option + Ignored +
                               "' has no effect: the device's driver "
                               "finishes the code when it is first used")
                                  .str());
  return Error::success();
}

Expected<bool> OptionParser::parseOwn(StringRef Argument) {
  auto Ours = [](Error Problem) -> Expected<bool> {
    if (Problem)
      return Problem;
    return true;
  };
  StringRef Value = Argument;
  if (Value.consume_front("-fsycl-targets="))
    return Ours(parseTargets(Value));
  if (consumeArchitectureOption(Value))
    return Ours(parseArchitectures(Value));
  if (Value.consume_front("-fsycl-default-sub-group-size="))
    return Ours(parseSubGroupSize(Value));
  if (Value.consume_front("-fsycl-recursion-depth="))
    return Ours(parseRecursionDepth(Value));
  if (Argument == "-Xcuda-ptxas" && Next < Arguments.size()) {
    Result.PtxasArguments.emplace_back(Arguments[Next++]);
    return true;
  }
  if (Argument == "-Xs" ||
      llvm::is_contained({"-Xsycl-target-backend", "-Xsycl-target-frontend",
                          "-Xsycl-target-linker"},
                         Argument.split('=').first))
    return Ours(parseForwarded(Argument));
  if (parseSimple(Argument))
    return true;
  if (Argument.equals_insensitive("-fdiagnostics-format=sarif"))
    return createStringError("'" + Argument +
                             "' cannot be used with '-fsycl'; "
                             "'--serialize-diagnostics' can");
  // LLVM has one such switch for all targets, and NVPTX lacks that selector.
  if (Argument == "-fglobal-isel" || Argument == "-fexperimental-isel")
    return createStringError("'" + Argument + "' cannot be used with '-fsycl'");
  if (Argument.starts_with("-sycl-std="))
    return createStringError("'" + Argument +
                             "' is not supported; SYCL 2020, the default, also "
                             "takes most SYCL 1.2.1 code");
  if (Argument.starts_with("-fsycl") || Argument.starts_with("-fno-sycl"))
    return createStringError("unsupported option '" + Argument +
                             "'; 'clang++ -fsycl --help' ends with the SYCL "
                             "options");
  return false;
}

unsigned clang::scythe::endOfOption(const llvm::opt::InputArgList &Words,
                                    unsigned Index) {
  const unsigned Least = Index + 1;
  if (*Words.getArgString(Index))
    getDriverOptTable().ParseOneArg(
        Words, Index, llvm::opt::Visibility(options::ClangOption));
  return std::clamp(Index, Least, Words.getNumInputArgStrings());
}

/// Takes an option's values with it, so that none is mistaken for one of ours.
void OptionParser::passToClang() {
  const unsigned End = endOfOption(Words, Next);
  if (StringRef(Arguments[Next]) != "--gcc-toolchain=")
    llvm::append_range(Result.ClangArguments,
                       Arguments.slice(Next, End - Next));
  Next = End;
}

Error OptionParser::finish() {
  if (Result.DeviceOnly && Result.HostOnly)
    return createStringError(
        "'-fsycl-device-only' cannot be used with '-fsycl-host-only'");
  for (const DeviceTarget &Target : Architectures)
    addTarget(Result.Targets, Target);
  Result.HasDefaultTargets = Result.Targets.empty();
  if (Result.HasDefaultTargets) {
    Result.Targets = {{TargetKind::SPIRV, ""}};
    if (!Result.DeviceOnly)
      Result.Targets.push_back({TargetKind::NativeCPU, ""});
  }
  return Error::success();
}

Expected<Options> OptionParser::run() {
  while (Next < Arguments.size()) {
    unsigned First = Next;
    StringRef Argument = Arguments[Next++];
    if (Argument.consume_front("-MJ") &&
        (!Argument.empty() || Next < Arguments.size())) {
      Result.CompileCommands = Argument.empty() ? Arguments[Next++] : Argument;
      continue;
    }
    Expected<bool> WasOurs = parseOwn(Arguments[First]);
    if (!WasOurs)
      return WasOurs.takeError();
    if (!*WasOurs) {
      --Next;
      passToClang();
    }
    llvm::append_range(Result.RecordedArguments,
                       Arguments.slice(First, Next - First));
  }
  if (Error Problem = finish())
    return Problem;
  return std::move(Result);
}

Expected<Options>
clang::scythe::parseOptions(ArrayRef<const char *> Arguments) {
  // Options such as --offload-arch are Clang's own unless SYCL is asked for.
  bool Enabled = false;
  StringRef NeedsSYCL;
  for (StringRef Argument : Arguments) {
    if (Argument == "-fsycl" || Argument == "-fsycl-device-only")
      Enabled = true;
    else if (Argument == "-fno-sycl")
      Enabled = false, NeedsSYCL = "";
    else if (Argument.starts_with("-fsycl-targets="))
      NeedsSYCL = Argument;
  }
  if (!Enabled && !NeedsSYCL.empty())
    return createStringError("'" + NeedsSYCL + "' needs '-fsycl' as well");
  if (!Enabled)
    return Options();
  Expected<Options> Parsed = OptionParser(Arguments).run();
  if (Parsed)
    Parsed->Enabled |= Parsed->DeviceOnly;
  return Parsed;
}
