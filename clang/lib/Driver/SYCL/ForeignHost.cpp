//===- ForeignHost.cpp - The host compilation of another compiler ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ForeignHost.h"
#include "ClangVersions.h"
#include "ForeignKernels.h"
#include "FrontendArguments.h"
#include "ImageSet.h"
#include "RunProgram.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace clang;
using namespace clang::options;
using namespace clang::scythe;
using llvm::Error;

/// The options that g++ takes as Clang does.
static constexpr ID SharedOptions[] = {OPT_D,
                                       OPT_U,
                                       OPT_I,
                                       OPT_isystem,
                                       OPT_iquote,
                                       OPT_idirafter,
                                       OPT_include,
                                       OPT_std_EQ,
                                       OPT_O_Group,
                                       OPT_g_Group,
                                       OPT_w,
                                       OPT_Wall,
                                       OPT_march_EQ,
                                       OPT_mtune_EQ,
                                       OPT_m_x86_Features_Group,
                                       OPT_pthread,
                                       OPT_fPIC,
                                       OPT_fpic,
                                       OPT_fPIE,
                                       OPT_fpie,
                                       OPT_fopenmp,
                                       OPT_ffast_math,
                                       OPT_fvisibility_EQ,
                                       OPT_fno_strict_aliasing,
                                       OPT_fsigned_char,
                                       OPT_funsigned_char,
                                       OPT_fshort_enums,
                                       OPT_fwrapv,
                                       OPT_ffile_prefix_map_EQ};

static Arguments commandFor(const Build &B, const CompilerInvocation &Host) {
  Arguments Command = {B.Given.HostCompiler,
                       "-c",
                       "-isystem",
                       B.Home.IncludeDir,
                       "-DSYCL_LANGUAGE_VERSION=202012L",
                       "-Wno-attributes"};
  llvm::append_range(Command, B.Given.macroArguments());
  const llvm::opt::ArgList &Given = B.Jobs.getArgs();
  llvm::opt::ArgStringList Words;
  for (const llvm::opt::Arg *Argument : Given)
    if (llvm::any_of(
            SharedOptions,
            [&](ID Id) { return Argument->getOption().matches(Id); }) ||
        llvm::is_contained({"-Wextra", "-Werror"},
                           Argument->getAsString(Given)))
      Argument->render(Given, Words);
  llvm::append_range(Command, Words);
  llvm::append_range(Command, B.Given.HostCompilerArguments);
  llvm::append_values(Command, "-x", "c++",
                      Host.getFrontendOpts().Inputs.front().getFile().str());
  return Command;
}

static Error runWith(const Build &B, Arguments Command, const Arguments &More) {
  llvm::append_range(Command, More);
  return runProgram(Command, B.isVerbose());
}

/// Writes the images, and the stored code, as an object of their own.
static Error writeDeviceObject(const Build &B, const CompilerInvocation &Host,
                               const Embedding &ToEmbed, StringRef ImageSet,
                               StringRef Path) {
  llvm::LLVMContext Context;
  auto M =
      parseBitcodeFile(llvm::MemoryBufferRef(ToEmbed.Bitcode, ""), Context);
  if (!M)
    return M.takeError();
  if (llvm::GlobalVariable *Set = (*M)->getGlobalVariable(ImageSetName)) {
    Set->setName(ImageSet);
  } else if (!ToEmbed.ExternalImageSet.empty()) {
    // The header's own reference is weak, and would not ask for a device link.
    llvm::Type *Pointer = llvm::PointerType::get(Context, 0);
    auto *Demand = new llvm::GlobalVariable(
        **M, Pointer, /*isConstant=*/true, llvm::GlobalValue::PrivateLinkage,
        (*M)->getOrInsertGlobal(ImageSet, Pointer), "demand");
    appendToUsed(**M, Demand);
  }
  return compileToObject(B, **M, deviceJobOf(B, Host), Path);
}

Expected<std::string> clang::scythe::compileWithForeignHost(
    const Build &B, const CompilerInvocation &Host, KernelTable Table,
    const VariableTable &Variables, const Embedding &ToEmbed) {
  Arguments Command = commandFor(B, Host);
  std::string HostObject = B.makeTemporary("sycl-host", "o");
  std::vector<KernelAlias> Aliases;
  if (!Table.empty()) {
    if (Error Problem = runWith(B, Command,
                                {"-w", "-O0", "-g2", "-gdwarf-5", "-fno-lto",
                                 "-gno-split-dwarf", "-o", HostObject}))
      return Problem;
    if (Error Problem = bindForeignKernels(HostObject, Table).moveInto(Aliases))
      return Problem;
  }

  std::string Header = writeIntegrationHeader(Table, Variables, Aliases);
  std::string HeaderPath = B.makeTemporary("sycl-header", "hpp");
  if (Error Problem =
          llvm::scythe::writeFile(HeaderPath, HeaderMarker + Header))
    return Problem;
  std::string ImageSet = ToEmbed.ExternalImageSet;
  if (ImageSet.empty())
    ImageSet =
        (ImageSetName + "_" + toHex((Digest() << ToEmbed.Bitcode).value()))
            .str();
  const std::string &Output = Host.getFrontendOpts().OutputFile;
  bool HasDeviceCode = !ToEmbed.Bitcode.empty();
  if (Error Problem =
          runWith(B, Command,
                  {("-D" + ImageSetName + "=" + ImageSet).str(), "-include",
                   HeaderPath, "-o", HasDeviceCode ? HostObject : Output}))
    return Problem;
  if (!HasDeviceCode)
    return Header;

  std::string DeviceObject = B.makeTemporary("sycl-images", "o");
  if (Error Problem =
          writeDeviceObject(B, Host, ToEmbed, ImageSet, DeviceObject))
    return Problem;
  if (Error Problem = runWith(B, {B.Jobs.getDefaultToolChain().GetLinkerPath()},
                              {"-r", HostObject, DeviceObject, "-o", Output}))
    return Problem;
  return Header;
}

Error clang::scythe::adoptForeignOpenMP(const Build &B, MacroTable &Macros) {
  if (!Macros.count("_OPENMP") &&
      !llvm::is_contained(B.Given.HostCompilerArguments, "-fopenmp"))
    return Error::success();
  std::string Path = B.makeTemporary("sycl-macros", "h");
  if (Error Problem = runWith(
          B, {B.Given.HostCompiler},
          {"-fopenmp", "-dM", "-E", "-x", "c++", "/dev/null", "-o", Path}))
    return Problem;
  auto Text = llvm::MemoryBuffer::getFile(Path);
  if (!Text)
    return llvm::createFileError(Path, Text.getError());
  Macros.erase("_OPENMP");
  Macros.insert(parseMacros((*Text)->getBuffer()).extract("_OPENMP"));
  return Error::success();
}
