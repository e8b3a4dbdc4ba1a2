//===- PrecompiledHeader.cpp - One precompiled <sycl/sycl.hpp> ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/PrecompiledHeader.h"
#include "HostOnlyBodies.h"
#include "clang/Basic/Version.h"
#include "clang/Frontend/SYCL/TargetAdjustment.h"
#include "clang/Lex/HeaderSearchOptions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/Preprocessing.h"
#include "clang/Sema/SYCL/TypeDigest.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/SmallVectorMemoryBuffer.h"
#include "llvm/Support/TimeProfiler.h"
#include "llvm/Support/xxhash.h"
#include <set>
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

/// Room that is not touched costs nothing, but growing copies.
constexpr size_t ExpectedSize = 30 << 20;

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

struct HeaderWriter : PCHGenerator {
  using PCHGenerator::PCHGenerator;
  bool shouldSkipFunctionBody(Decl *D) override { return isHostOnlyBody(*D); }
};

class PrecompileAction : public HostLayoutAction {
public:
  std::shared_ptr<PCHBuffer> Output = std::make_shared<PCHBuffer>();
  Names Identifiers, Spelled, Found;

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Clang,
                                                 StringRef) override {
    Preprocessor &PP = Clang.getPreprocessor();
    PP.addPPCallbacks(std::make_unique<IncludeRecorder>(Spelled, Found));
    filterTokens(PP);
    Clang.getFrontendOpts().SkipFunctionBodies =
        Clang.getLangOpts().SYCLIsDevice;
    return std::make_unique<HeaderWriter>(
        PP, Clang.getModuleCache(), /*OutputFile=*/"", /*isysroot=*/"", Output,
        Clang.getCodeGenOpts(),
        ArrayRef<std::shared_ptr<ModuleFileExtension>>());
  }

  void EndSourceFileAction() override {
    for (const auto &Entry :
         getCompilerInstance().getPreprocessor().getIdentifierTable())
      Identifiers.emplace(Entry.getKey());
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
  llvm::TimeTraceScope Timed("SYCL header cache");
  timespec Start;
  clock_gettime(CLOCK_REALTIME_COARSE, &Start);
  Pass Precompile = {Settings, {}};
  Precompile.Invocation.getFrontendOpts().Inputs = {FrontendInputFile(
      llvm::MemoryBufferRef("#include <sycl/sycl.hpp>\n", "<built-in>"),
      Language::CXX)};
  Precompile.Invocation.getLangOpts().CompilingPCH = true;
  Precompile.Invocation.getLangOpts().PCHInstantiateTemplates = true;
  PrecompileAction Action;
  Action.Output->Data.reserve(ExpectedSize);
  if (!PassRunner().runQuietly(Precompile, Action) ||
      !Action.Output->IsComplete)
    return nullptr;

  // Besides the files that were read: the compiler, and each place where a new
  // file would be found first.
  Names Paths = std::move(Action.Found);
  Paths.insert(fs::getMainExecutable(nullptr, nullptr));
  for (const auto &Directory : Settings.getHeaderSearchOpts().UserEntries)
    if (fs::exists(Directory.Path))
      for (StringRef Name : Action.Spelled)
        Paths.insert(Directory.Path + "/" + Name.split('/').first.str());
    else
      Paths.insert(Directory.Path);

  std::string Lists[] = {join(Action.Identifiers), join(Action.Spelled),
                         join(Paths)};
  SmallVector<char, 0> &Bytes = Action.Output->Data;
  uint64_t LastChange = 0;
  Trailer End = {
      {Bytes.size(), Lists[0].size(), Lists[1].size(), Lists[2].size()},
      stampOf(Lists[Watched - 1], &LastChange),
      0};
  if (LastChange >= nanoseconds(Start))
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
