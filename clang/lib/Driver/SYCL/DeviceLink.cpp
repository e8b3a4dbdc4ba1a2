//===- DeviceLink.cpp - Finishing kernels that call other files -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceLink.h"
#include "ClangVersions.h"
#include "Embedding.h"
#include "ImageSet.h"
#include "LinkInputs.h"
#include "RunProgram.h"
#include "clang/Frontend/SYCL/DeviceCompilation.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Linker/Linker.h"
#include "llvm/Object/ArchiveWriter.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/SYCL/WriteFile.h"

using namespace clang::scythe;
using namespace llvm;

namespace {

/// The stored code of one object, and its input.
struct Record {
  const LinkInput *Input;
  const StoredCode *Code;
};

class DeviceLinker {
public:
  DeviceLinker(const Build &B, ArrayRef<LinkInput> Inputs)
      : B(B), Inputs(Inputs), Context(makeDeviceContext(B)) {}

  /// Writes an object for each image set that is lacking, and returns their
  /// paths.
  Expected<std::vector<std::string>> run();

private:
  struct Definer {
    Record Where;
    Triple Target;
  };

  Error indexDefinitions();
  Expected<std::unique_ptr<llvm::Module>> load(const Record &Stored);
  const Definer *findDefiner(StringRef Symbol, const llvm::Module &Importer,
                             const StoredCode &Settings) const;
  Error resolveImports(llvm::Module &Code, const Record &Importer);
  Expected<std::unique_ptr<llvm::Module>> finish(StringRef Symbol,
                                                 ArrayRef<Record> Passes);

  const Build &B;
  ArrayRef<LinkInput> Inputs;
  std::unique_ptr<LLVMContext> Context;
  StringMap<SmallVector<Definer, 1>> Definers;
};

} // namespace

Expected<std::unique_ptr<llvm::Module>>
DeviceLinker::load(const Record &Stored) {
  auto Code = getLazyBitcodeModule(
      MemoryBufferRef(Stored.Code->Bitcode, Stored.Code->Source), *Context);
  if (!Code)
    return createFileError(Stored.Input->File, Code.takeError());
  return Code;
}

Error DeviceLinker::indexDefinitions() {
  for (const LinkInput &Input : Inputs)
    for (const StoredCode &Stored : Input.Records) {
      auto Code = load({&Input, &Stored});
      if (!Code)
        return Code.takeError();
      for (const Function &F : **Code)
        if (!F.isDeclaration() && !F.hasLocalLinkage())
          Definers[F.getName()].push_back(
              {{&Input, &Stored}, (*Code)->getTargetTriple()});
    }
  return Error::success();
}

/// Code for another GPU of the same maker serves if there is none for this one.
const DeviceLinker::Definer *
DeviceLinker::findDefiner(StringRef Symbol, const llvm::Module &Importer,
                          const StoredCode &Settings) const {
  auto Found = Definers.find(Symbol);
  if (Found == Definers.end())
    return nullptr;
  auto Rank = [&](const Definer &Candidate) {
    return std::tuple(Candidate.Target == Importer.getTargetTriple(),
                      !Candidate.Where.Input->IsOptional,
                      Candidate.Where.Code->Targets.front().Arch ==
                          Settings.Targets.front().Arch);
  };
  const Definer *Best = max_element(
      Found->second, [&](auto &A, auto &B) { return Rank(A) < Rank(B); });
  return std::get<0>(Rank(*Best)) ? Best : nullptr;
}

Error DeviceLinker::resolveImports(llvm::Module &Code, const Record &Importer) {
  removeUnusedCode(Code);
  while (!importsOf(Code).empty()) {
    const Function &Import = *importsOf(Code).front();
    std::string Symbol = Import.getName().str();
    const Definer *Found = findDefiner(Symbol, Code, *Importer.Code);
    if (!Found)
      return createStringError(
          "undefined device function '" +
          Import.getFnAttribute(ImportAttribute).getValueAsString() +
          "', which a kernel in " + Importer.Code->Source +
          " calls; link an object or static library that defines it with "
          "SYCL_EXTERNAL, compiled with -fsycl-targets=" +
          nameOf(Importer.Code->Targets.front()));
    auto Exporter = load(Found->Where);
    if (!Exporter)
      return Exporter.takeError();
    if (Linker::linkModules(Code, std::move(*Exporter),
                            Linker::LinkOnlyNeeded) ||
        Code.getFunction(Symbol)->isDeclaration())
      return createStringError("cannot link the device code of " +
                               Found->Where.Input->File);
  }
  keepOnlyKernels(Code);
  return Error::success();
}

Expected<std::unique_ptr<llvm::Module>>
DeviceLinker::finish(StringRef Symbol, ArrayRef<Record> Passes) {
  ImageSet Images(B, Passes.front().Code->Job);
  for (const Record &FrontendJob : Passes) {
    auto Code = load(FrontendJob);
    if (!Code)
      return Code.takeError();
    if (Error Problem = (*Code)->materializeAll())
      return Problem;
    // Another file may call back into this one, which is among the definers.
    keepOnlyKernels(**Code);
    if (Error Problem = resolveImports(**Code, FrontendJob))
      return Problem;
    if (Error Problem = Images.add(**Code, FrontendJob.Code->Targets))
      return Problem;
  }
  return Images.takeModule(Symbol, *Context);
}

/// Defines \p Symbol so that the link fails, with \p Message as the name of an
/// undefined symbol, only if the linker takes the member that needs it.
static std::unique_ptr<llvm::Module> deferError(std::unique_ptr<llvm::Module> M,
                                                StringRef Symbol,
                                                std::string Message) {
  erase_if(Message, [](char C) { return StringRef("@\"\\\n").contains(C); });
  Type *Pointer = PointerType::get(M->getContext(), 0);
  GlobalVariable *Missing = M->getOrInsertGlobal(Message, Pointer);
  Missing->setVisibility(GlobalValue::HiddenVisibility);
  GlobalVariable *Set = M->getOrInsertGlobal(Symbol, Pointer);
  Set->setInitializer(Missing);
  Set->setVisibility(GlobalValue::HiddenVisibility);
  return M;
}

Expected<std::vector<std::string>> DeviceLinker::run() {
  MapVector<StringRef, SmallVector<Record>> Lacking;
  for (const LinkInput &Input : Inputs)
    for (const StoredCode &Stored : Input.Records) {
      if (Stored.ImageSetSymbol.empty())
        continue;
      auto &Passes = Lacking[Stored.ImageSetSymbol];
      if (Passes.empty() || Passes.front().Input == &Input)
        Passes.push_back({&Input, &Stored});
    }
  std::vector<std::string> Objects;
  if (Lacking.empty())
    return Objects;
  if (Error Problem = indexDefinitions())
    return Problem;

  for (const auto &[Symbol, Passes] : Lacking) {
    auto Images = finish(Symbol, Passes);
    if (!Images && Passes.front().Input->IsOptional && !B.Given.LinkOnly) {
      std::string Message = toString(Images.takeError());
      Images = deferError(makeHostModule(B, *Context), Symbol, Message);
    }
    if (!Images)
      return Images.takeError();
    Objects.push_back(B.makeTemporary("sycl-images", "o"));
    if (Error Problem = compileToObject(B, **Images, Passes.front().Code->Job,
                                        Objects.back()))
      return Problem;
  }
  return Objects;
}

static Expected<std::vector<std::string>>
linkDeviceCode(const Build &B, const clang::driver::Command &Link) {
  auto Inputs = findStoredCode(Link.getArguments());
  if (!Inputs)
    return Inputs.takeError();
  return DeviceLinker(B, *Inputs).run();
}

/// In an archive, the images of a member that is not linked are left out too.
static Error writeArchiveOf(ArrayRef<std::string> Objects, StringRef Path) {
  std::vector<NewArchiveMember> Members;
  for (StringRef Object : Objects) {
    auto Member = NewArchiveMember::getFile(Object, /*Deterministic=*/true);
    if (!Member)
      return Member.takeError();
    Member->MemberName = "sycl-images.o";
    Members.push_back(std::move(*Member));
  }
  return writeArchive(Path, Members, SymtabWritingMode::NormalSymtab,
                      object::Archive::K_GNU, /*Deterministic=*/true,
                      /*Thin=*/false);
}

Error clang::scythe::addSYCLToLink(const Build &B, driver::Command &Link,
                                   bool LinksDeviceCode) {
  if (B.has(options::OPT_r))
    return Error::success();
  if (B.has(options::OPT_static, options::OPT_static_pie))
    return createStringError(
        "a SYCL program cannot be linked with '-static', since its runtime "
        "loads the drivers of devices; try '-static-libstdc++'");
  std::vector<std::string> Added;
  if (LinksDeviceCode) {
    auto Objects = linkDeviceCode(B, Link);
    if (!Objects)
      return Objects.takeError();
    if (!Objects->empty()) {
      Added.push_back(B.makeTemporary("sycl-images", "a"));
      if (Error Problem = writeArchiveOf(*Objects, Added.back()))
        return Problem;
    }
  }
  append_values(Added, "-L" + B.Home.LibraryDir, "-lscythe", "-rpath",
                B.Home.LibraryDir);

  // After the user's inputs, and before the libraries that Clang adds.
  opt::ArgStringList Arguments = Link.getArguments();
  auto Last = find_if(reverse(Arguments), [](StringRef Word) {
    return Word == "-lstdc++" || Word == "-lc++";
  });
  auto *Position = Last == Arguments.rend() ? Arguments.end() : &*Last;
  if (Position != Arguments.end() && StringRef(Position[-1]) == "-Bstatic")
    --Position;
  for (const std::string &Word : reverse(Added))
    Position = Arguments.insert(Position, B.Jobs.getArgs().MakeArgString(Word));
  Link.replaceArguments(Arguments);
  return Error::success();
}

Error clang::scythe::tidyLinkDependencies(const driver::Command &Link) {
  ArrayRef<const char *> Words = Link.getArguments();
  StringRef Path;
  for (auto [Index, Word] : enumerate(Words))
    if (StringRef Rest = Word; Rest.consume_front("--dependency-file"))
      Path = Rest.empty() ? Words[std::min(Index + 1, Words.size() - 1)]
                          : Rest.drop_front();
  const auto *Archive = find_if(Words, [](StringRef Word) {
    return sys::path::filename(Word).starts_with("sycl-images-");
  });
  if (Path.empty() || Archive == Words.end())
    return Error::success();
  auto Listed = MemoryBuffer::getFile(Path);
  if (!Listed)
    return createFileError(Path, Listed.getError());
  SmallVector<StringRef> Kept;
  (*Listed)->getBuffer().split(Kept, '\n');
  erase_if(Kept, [&](StringRef Line) {
    return Line.contains(sys::path::filename(*Archive));
  });
  return llvm::scythe::writeFile(Path, join(Kept, "\n"));
}

Error clang::scythe::linkDeviceCodeOnly(const Build &B,
                                        const driver::Command &Link) {
  auto Objects = linkDeviceCode(B, Link);
  if (!Objects)
    return Objects.takeError();
  const std::string &Output = Link.getOutputFilenames().front();
  if (Objects->empty()) {
    LLVMContext Context;
    return compileToObject(B, *makeHostModule(B, Context), {}, Output);
  }
  Objects->insert(Objects->begin(), {Link.getExecutable(), "-r", "-o", Output});
  return runProgram(*Objects, B.isVerbose());
}
