//===- PrecompiledHeader.cpp - One file of the header cache ---------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PrecompiledHeader.h"
#include "PrecompileAction.h"
#include "SYCLFirst.h"
#include "clang/Basic/Version.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/xxhash.h"
#include <sys/stat.h>

using namespace clang;
using namespace clang::scythe;
namespace fs = llvm::sys::fs;

/// It ends the file, so that the syntax tree stays where Clang wrote it.
struct PrecompiledHeader::Trailer {
  uint64_t Sizes[SectionCount];
  uint64_t Stamp;    ///< stampOf() the watched paths.
  uint64_t Checksum; ///< Of all that comes before.
};

namespace {

using Names = std::set<std::string>;

class IncludeRecorder : public PPCallbacks {
public:
  IncludeRecorder(Names &Spelled, Names &Found)
      : Spelled(Spelled), Found(Found) {}

private:
  void InclusionDirective(SourceLocation, const Token &, StringRef Name, bool,
                          CharSourceRange, OptionalFileEntryRef File, StringRef,
                          StringRef, const Module *, bool,
                          SrcMgr::CharacteristicKind) override {
    Spelled.emplace(Name);
    if (File)
      Found.emplace(File->getName());
  }
  void HasInclude(SourceLocation, StringRef Name, bool, OptionalFileEntryRef,
                  SrcMgr::CharacteristicKind) override {
    Spelled.emplace(Name);
  }

  Names &Spelled, &Found;
};

class RecordingAction : public PrecompileAction {
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef File) override {
    Clang.getPreprocessor().addPPCallbacks(
        std::make_unique<IncludeRecorder>(Result.Includes, Result.Watched));
    return PrecompileAction::CreateASTConsumer(Clang, File);
  }
};

} // namespace

static std::string join(const Names &Entries) {
  std::string List;
  for (const std::string &Entry : Entries)
    List.append(Entry.c_str(), Entry.size() + 1);
  return List;
}

static auto entriesOf(StringRef List) {
  return llvm::split(List.drop_back(), StringRef("", 1));
}

static uint64_t checksumOf(StringRef File) {
  return llvm::xxh3_64bits(File.drop_back(sizeof(uint64_t)));
}

static uint64_t nanoseconds(const timespec &Time) {
  return uint64_t(Time.tv_sec) * 1'000'000'000 + Time.tv_nsec;
}

/// Changes when one of the files appears, goes or is written. The time of the
/// last change cannot be set back, as that of the last write can.
static uint64_t stampOf(StringRef Paths, uint64_t *LastChange = nullptr) {
  Digest Stamp;
  Stamp << getClangFullVersion();
  for (StringRef Path : entriesOf(Paths)) {
    struct stat Status = {};
    ::stat(Path.data(), &Status);
    Stamp << Status.st_ino << Status.st_size << nanoseconds(Status.st_ctim);
    if (LastChange)
      *LastChange = std::max(*LastChange, nanoseconds(Status.st_ctim));
  }
  return Stamp.value();
}

std::unique_ptr<PrecompiledHeader>
PrecompiledHeader::build(const CompilerInvocation &Settings) {
  RecordingAction Action;
  if (!Action.precompile(Settings,
                         ("#include <" + SYCLFirstHeader + ">\n").str()))
    return nullptr;

  // Besides the files that were read: each place where a new file would be
  // found first.
  Names &Paths = Action.Result.Watched;
  for (const auto &Directory : Settings.getHeaderSearchOpts().UserEntries)
    if (fs::exists(Directory.Path))
      for (StringRef Name : Action.Result.Includes)
        Paths.insert(Directory.Path + "/" + Name.split('/').first.str());
    else
      Paths.insert(Directory.Path);
  return assemble(std::move(Action.Result));
}

std::unique_ptr<PrecompiledHeader> PrecompiledHeader::assemble(Parts Built) {
  Built.Watched.insert(fs::getMainExecutable(nullptr, nullptr));
  std::string Lists[] = {std::move(Built.Identifiers), join(Built.Includes),
                         join(Built.Watched)};
  SmallVector<char, 0> &Bytes = Built.SyntaxTree;
  uint64_t LastChange = 0;
  Trailer End = {
      {Bytes.size(), Lists[0].size(), Lists[1].size(), Lists[2].size()},
      stampOf(Lists[Watched - 1], &LastChange),
      0};
  if (LastChange >= nanoseconds(Built.Start))
    return nullptr;

  for (const std::string &List : Lists)
    llvm::append_range(Bytes, List);
  Bytes.resize(Bytes.size() + sizeof End);
  std::memcpy(Bytes.end() - sizeof End, &End, sizeof End);
  End.Checksum = checksumOf({Bytes.data(), Bytes.size()});
  std::memcpy(Bytes.end() - sizeof End, &End, sizeof End);

  return load(std::make_unique<llvm::SmallVectorMemoryBuffer>(
      std::move(Bytes), /*RequiresNullTerminator=*/false));
}

bool PrecompiledHeader::open(std::unique_ptr<llvm::MemoryBuffer> Bytes) {
  File = std::move(Bytes);
  StringRef Rest = File->getBuffer();
  Trailer End;
  if (Rest.size() < sizeof End)
    return false;
  std::memcpy(&End, Rest.end() - sizeof End, sizeof End);
  if (End.Checksum != checksumOf(Rest))
    return false;
  for (auto [Part, Size] : llvm::zip_equal(Sections, End.Sizes)) {
    Part = Rest.take_front(Size);
    Rest = Rest.drop_front(Part.size());
  }
  return !Sections[Watched].empty() && End.Stamp == stampOf(Sections[Watched]);
}

std::unique_ptr<PrecompiledHeader>
PrecompiledHeader::load(std::unique_ptr<llvm::MemoryBuffer> Bytes) {
  auto Result = std::make_unique<PrecompiledHeader>();
  return Result->open(std::move(Bytes)) ? std::move(Result) : nullptr;
}

bool PrecompiledHeader::spells(StringRef Identifier) const {
  std::string Entry = '\0' + Identifier.str() + '\0';
  return Sections[Identifiers].contains(Entry) ||
         Sections[Identifiers].starts_with(StringRef(Entry).drop_front());
}

bool PrecompiledHeader::isShadowedBy(StringRef Directory) const {
  // The names are sorted, so one test rules out all that share a folder.
  StringRef AbsentFolder;
  for (StringRef Name : entriesOf(Sections[Includes])) {
    StringRef First = Name.split('/').first;
    if (First == AbsentFolder)
      continue;
    if (!fs::exists(Directory + "/" + First))
      AbsentFolder = First;
    else if (fs::is_regular_file(Directory + "/" + Name))
      return true;
  }
  return false;
}
