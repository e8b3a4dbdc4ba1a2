//===- Options.cpp - Scythe's command-line options ------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Options.h"
#include "OptionTable.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/StringSaver.h"

using namespace clang;
using namespace clang::scythe;
using namespace clang::scythe::own;
using llvm::createStringError;
using llvm::Error;
using llvm::opt::Arg;

namespace {

struct Switch {
  ID On, Off;
  bool Options::*Member;
};

class OptionParser {
public:
  Expected<Options> run(ArrayRef<const char *> Arguments);

private:
  Error parse(const Arg &Option, ArrayRef<const char *> Words);
  bool parseSetting(const Arg &Option);
  Error parseTargets(StringRef List);
  Error parseArchitectures(StringRef List);
  Error parseSubGroupSize(StringRef Size);
  Error parseRecursionDepth(StringRef Depth);
  Error parseForwarded(const Arg &Option, StringRef Spelling);
  Error finish();

  Options Result;
  std::vector<DeviceTarget> Architectures;
};

} // namespace

static constexpr Switch Switches[] = {
    {OPT_sycl_on, OPT_sycl_off, &Options::Enabled},
    {OPT_sycl_device_only_on, OPT_sycl_device_only_off, &Options::DeviceOnly},
    {OPT_sycl_host_only_on, OPT_sycl_host_only_off, &Options::HostOnly},
    {OPT_sycl_link_on, OPT_sycl_link_off, &Options::LinkOnly},
    {OPT_sycl_kernel_exceptions_on, OPT_sycl_kernel_exceptions_off,
     &Options::KernelExceptions},
    {OPT_sycl_bounds_check_on, OPT_sycl_bounds_check_off,
     &Options::BoundsCheck},
    {OPT_sycl_id_queries_fit_in_int_on, OPT_sycl_id_queries_fit_in_int_off,
     &Options::IdsFitInInt},
    {OPT_sycl_dead_args_optimization_on, OPT_sycl_dead_args_optimization_off,
     &Options::DropDeadParams},
    {OPT_gpu_flush_denormals_to_zero_on, OPT_gpu_flush_denormals_to_zero_off,
     &Options::FlushDenormals},
    {OPT_sycl_unnamed_lambda_on, OPT_sycl_unnamed_lambda_off,
     &Options::AnnouncesUnnamedKernels},
    {OPT_sycl_specialize_on, OPT_sycl_specialize_off, &Options::Specialize},
    {OPT_sycl_header_cache_on, OPT_sycl_header_cache_off,
     &Options::UseHeaderCache},
    {OPT_sycl_use_spirv_backend_for_spirv_gen_on,
     OPT_sycl_use_spirv_backend_for_spirv_gen_off, &Options::UseSPIRVBackend},
    {OPT_kernel_params_on, OPT_kernel_params_off, &Options::RemarkParams}};

static constexpr std::pair<ID, std::string Options::*> Texts[] = {
    {OPT_int_header, &Options::IntegrationHeader},
    {OPT_host_compiler, &Options::HostCompiler},
    {OPT_cuda_path, &Options::CudaPath},
    {OPT_rocm_path, &Options::RocmPath},
    {OPT_MJ, &Options::CompileCommands}};

std::vector<std::string> Options::macroArguments() const {
  std::vector<std::string> Macros;
  if (BoundsCheck)
    Macros.emplace_back("-D__SCYTHE_BOUNDS_CHECK__=1");
  if (AnnouncesUnnamedKernels)
    Macros.emplace_back("-D__SYCL_UNNAMED_LAMBDA__=1");
  return Macros;
}

static std::vector<std::string> splitWords(StringRef Words) {
  llvm::BumpPtrAllocator Memory;
  llvm::StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  llvm::cl::TokenizeGNUCommandLine(Words, Saver, Split);
  return {Split.begin(), Split.end()};
}

/// Returns whether \p Option is one of the switches or the texts.
bool OptionParser::parseSetting(const Arg &Option) {
  const unsigned Id = Option.getOption().getID();
  for (const auto &[On, Off, Member] : Switches)
    if (Id == On || Id == Off) {
      Result.*Member = Id == On;
      return true;
    }
  for (const auto &[Text, Member] : Texts)
    if (Id == Text) {
      Result.*Member = Option.getValue();
      return true;
    }
  return false;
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

/// Parses -Xsycl-target-STAGE[=TARGET] WORDS.
Error OptionParser::parseForwarded(const Arg &Option, StringRef Spelling) {
  std::optional<TargetKind> Kind;
  if (Option.getNumValues() == 2 && *Option.getValue(0)) {
    auto Named = parseTarget(Option.getValue(0));
    if (!Named)
      return Named.takeError();
    Kind = Named->front().Kind;
  }
  const bool IsFrontend = Option.getOption().matches(OPT_Xfrontend) ||
                          Option.getOption().matches(OPT_Xfrontend_EQ);
  std::string Ignored;
  for (const std::string &Word : splitWords(Option.getValues().back())) {
    StringRef Value = Word;
    if (IsFrontend) {
      Result.DeviceArguments.emplace_back(Kind, Word);
    } else if (Value.consume_front("--offload-arch=") ||
               Value.consume_front("--cuda-gpu-arch=")) {
      if (Error Problem = parseArchitectures(Value))
        return Problem;
    } else {
      Ignored += " " + Word;
    }
  }
  if (!Ignored.empty())
    Result.Warnings.push_back(("'" + Spelling + Ignored +
                               "' has no effect: the device's driver "
                               "finishes the code when it is first used")
                                  .str());
  return Error::success();
}

Error OptionParser::parse(const Arg &Option, ArrayRef<const char *> Words) {
  if (!Option.getOption().matches(OPT_MJ))
    llvm::append_range(Result.RecordedArguments, Words);
  const StringRef Spelling = Words.front();
  if (parseSetting(Option) || Option.getOption().matches(OPT_ignored_Group) ||
      Spelling == "-sycl-std=2020" || Spelling == "--gcc-toolchain=")
    return Error::success();

  const StringRef Value = Option.getNumValues() ? Option.getValue() : "";
  switch (Option.getOption().getID()) {
  case OPT_sycl_targets:
    return parseTargets(Value);
  case OPT_offload_arch:
    return parseArchitectures(Value);
  case OPT_sub_group_size:
    return parseSubGroupSize(Value);
  case OPT_recursion_depth:
    return parseRecursionDepth(Value);
  case OPT_Xfrontend:
  case OPT_Xfrontend_EQ:
  case OPT_Xbackend:
  case OPT_Xbackend_EQ:
    return parseForwarded(Option, Spelling);
  case OPT_Xptxas:
    Result.PtxasArguments.emplace_back(Value);
    return Error::success();
  case OPT_host_compiler_options:
    llvm::append_range(Result.HostCompilerArguments, splitWords(Value));
    return Error::success();
  case OPT_W:
    if (isWarningFlag(Value))
      Result.WarningFlags.emplace_back(Value);
    // Another compiler's SYCL warnings are off anyway.
    else if (!Value.starts_with("no-sycl-"))
      break;
    return Error::success();
  case OPT_diagnostics_format:
    if (!Value.equals_insensitive("sarif"))
      break;
    return createStringError("'" + Spelling +
                             "' cannot be used with '-fsycl'; "
                             "'--serialize-diagnostics' can");
  // LLVM has one such switch for all targets, and NVPTX lacks that selector.
  case OPT_global_isel:
    return createStringError("'" + Spelling + "' cannot be used with '-fsycl'");
  case OPT_sycl_std:
    return createStringError("'" + Spelling +
                             "' is not supported; SYCL 2020, the default, also "
                             "takes most SYCL 1.2.1 code");
  case OPT_other_sycl:
    return createStringError("unsupported option '" + Spelling +
                             "'; 'clang++ -fsycl --help' ends with the SYCL "
                             "options");
  default:
    break;
  }
  llvm::append_range(Result.ClangArguments, Words);
  return Error::success();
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

Expected<Options> OptionParser::run(ArrayRef<const char *> Arguments) {
  if (Error Problem = forEachOption(
          Arguments, [&](const Arg &Option, ArrayRef<const char *> Words) {
            return parse(Option, Words);
          }))
    return Problem;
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
  Expected<Options> Parsed = OptionParser().run(Arguments);
  if (Parsed)
    Parsed->Enabled |= Parsed->DeviceOnly;
  return Parsed;
}
