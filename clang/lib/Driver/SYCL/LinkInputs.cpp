//===- LinkInputs.cpp - Stored device code among the inputs ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "LinkInputs.h"
#include "llvm/ADT/StringSet.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Constants.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"

using namespace clang::scythe;
using namespace llvm;

/// The paths of the files that a linker would read.
static std::vector<std::string> inputPathsOf(ArrayRef<const char *> Linker) {
  auto ValueOf = [&](StringRef Option, size_t &Index) -> StringRef {
    StringRef Word = Linker[Index];
    if (!Word.consume_front(Option))
      return "";
    return Word.empty() && Index + 1 < Linker.size() ? Linker[++Index] : Word;
  };
  SmallVector<StringRef> Directories;
  for (size_t I = 0; I < Linker.size(); ++I)
    if (StringRef Directory = ValueOf("-L", I); !Directory.empty())
      Directories.push_back(Directory);

  std::vector<std::string> Paths;
  bool PrefersShared = true;
  auto FindLibrary = [&](StringRef Name) {
    for (StringRef Directory : Directories) {
      std::string Stem = (Directory + "/lib" + Name).str();
      std::string Path = Name.starts_with(":")
                             ? (Directory + "/" + Name.drop_front()).str()
                             : Stem + ".a";
      if (PrefersShared && sys::fs::exists(Stem + ".so"))
        return;
      if (sys::fs::exists(Path))
        return Paths.push_back(Path);
    }
  };
  for (size_t I = 0; I < Linker.size(); ++I) {
    StringRef Word = Linker[I];
    if (Word == "-Bstatic" || Word == "-Bdynamic")
      PrefersShared = Word == "-Bdynamic";
    else if (Word == "-o")
      ++I;
    else if (StringRef Name = ValueOf("-l", I); !Name.empty())
      FindLibrary(Name);
    else if (!Word.starts_with("-"))
      Paths.emplace_back(Word);
  }
  return Paths;
}

namespace {
struct ObjectContents {
  void addSection(StringRef Name, StringRef Bytes) {
    if (Name == StoredCodeSection)
      StoredRecords += Bytes;
    else if (Name == ::scythe::image::SectionName &&
             FirstImageHeader.size() < sizeof(::scythe::image::Header))
      FirstImageHeader += Bytes.take_front(sizeof(::scythe::image::Header));
  }

  std::string StoredRecords, FirstImageHeader;
  bool UsesFirstRuntime = false;
};
} // namespace

/// What is not a readable object is for the linker to complain about.
static ObjectContents contentsOf(MemoryBufferRef Object) {
  // Each SYCL object of libscythe.so.0 was destroyed through this.
  constexpr StringRef FirstInterface = "_ZN8__scythe9__releaseEPNS_8__objectE";
  ObjectContents Found;
  file_magic Kind = identify_magic(Object.getBuffer());
  if (Kind == file_magic::bitcode) {
    LLVMContext Context;
    if (auto M =
            expectedToOptional(getLazyBitcodeModule(Object, Context, true)))
      for (const GlobalVariable &Variable : (*M)->globals())
        if (Variable.hasInitializer())
          if (auto *Bytes =
                  dyn_cast<ConstantDataArray>(Variable.getInitializer()))
            Found.addSection(Variable.getSection(), Bytes->getRawDataValues());
  } else if (Kind == file_magic::elf_relocatable) {
    if (auto File =
            expectedToOptional(object::ObjectFile::createObjectFile(Object))) {
      for (const object::SectionRef &Section : (*File)->sections())
        Found.addSection(
            expectedToOptional(Section.getName()).value_or(""),
            expectedToOptional(Section.getContents()).value_or(""));
      Found.UsesFirstRuntime =
          llvm::any_of((*File)->symbols(), [&](const object::SymbolRef &Each) {
            return expectedToOptional(Each.getName()) == FirstInterface;
          });
    }
  }
  return Found;
}

/// A linker would list the symbols that an object of another release lacks, and
/// not say why.
static Error checkRelease(const ObjectContents &Object) {
  namespace image = ::scythe::image;
  if (image::Header Head; Object.FirstImageHeader.size() >= sizeof(Head)) {
    std::memcpy(&Head, Object.FirstImageHeader.data(), sizeof(Head));
    if (Head.Version != image::Version)
      return createStringError(
          "its device images have format version %u, and this compiler writes "
          "version %u; rebuild it",
          Head.Version, image::Version);
  }
  if (Object.UsesFirstRuntime)
    return createStringError("it was compiled for libscythe.so.0; rebuild it");
  return Error::success();
}

static Error addObject(MemoryBufferRef Object, const Twine &Name,
                       bool IsOptional, std::vector<LinkInput> &Inputs) {
  const ObjectContents Contents = contentsOf(Object);
  if (Error Problem = checkRelease(Contents))
    return createFileError(Name, std::move(Problem));
  auto Records = deserialize(Contents.StoredRecords);
  if (!Records)
    return createFileError(Name, Records.takeError());
  if (!Records->empty())
    Inputs.push_back({Name.str(), IsOptional, std::move(*Records)});
  return Error::success();
}

static Error addArchive(MemoryBufferRef Bytes, std::vector<LinkInput> &Inputs) {
  auto Archive = expectedToOptional(object::Archive::create(Bytes));
  if (!Archive)
    return Error::success();
  Error Unreadable = Error::success(), Problem = Error::success();
  for (const auto &Member : (*Archive)->children(Unreadable))
    if (auto Object = expectedToOptional(Member.getMemoryBufferRef()))
      Problem = joinErrors(std::move(Problem),
                           addObject(*Object,
                                     Bytes.getBufferIdentifier() + "(" +
                                         Object->getBufferIdentifier() + ")",
                                     /*IsOptional=*/true, Inputs));
  consumeError(std::move(Unreadable));
  return Problem;
}

Expected<std::vector<LinkInput>>
clang::scythe::findStoredCode(ArrayRef<const char *> Linker) {
  std::vector<LinkInput> Inputs;
  StringSet<> Seen;
  // The linker will complain of a response file that cannot be read.
  BumpPtrAllocator Memory;
  SmallVector<const char *> Words(Linker);
  consumeError(cl::ExpansionContext(Memory, cl::TokenizeGNUCommandLine)
                   .expandResponseFiles(Words));
  for (const std::string &Path : inputPathsOf(Words)) {
    if (!Seen.insert(Path).second || !sys::fs::is_regular_file(Path))
      continue;
    auto File = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                      /*RequiresNullTerminator=*/false);
    if (!File)
      continue;
    if (Error Problem =
            identify_magic((*File)->getBuffer()) == file_magic::archive
                ? addArchive(**File, Inputs)
                : addObject(**File, Path, /*IsOptional=*/false, Inputs))
      return Problem;
  }
  return Inputs;
}
