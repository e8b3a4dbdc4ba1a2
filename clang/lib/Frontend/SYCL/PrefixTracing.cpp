//===- PrefixTracing.cpp - What a preprocessor has done -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "PrefixTracing.h"
#include "clang/Sema/SYCL/Digest.h"
#include "clang/Sema/SYCL/Preprocessing.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::scythe;

LookupTracer::LookupTracer(Preprocessor &PP, std::vector<HeaderLookup> &Lookups)
    : Sources(PP.getSourceManager()), Lookups(Lookups) {
  (void)llvm::sys::fs::current_path(WorkingFolder);
}

void LookupTracer::noteInclude(OptionalFileEntryRef File, StringRef SearchPath,
                               bool IsSystem) {
  if (!File) {
    Lookups.emplace_back();
    return;
  }
  auto [Text, IsNew] = Contents.try_emplace(*File);
  if (IsNew)
    if (auto Buffer = Sources.getMemoryBufferForFileOrNone(*File))
      Text->second = llvm::xxh3_64bits(Buffer->getBuffer());
  Digest Found;
  Found << File->getName() << SearchPath << Text->second;
  // A precompiled header finds its files by their absolute paths.
  if (llvm::sys::path::is_relative(File->getName()))
    Found << WorkingFolder;
  Lookups.push_back({File->getName().str(), IsSystem, Found.value()});
}

void LookupTracer::InclusionDirective(SourceLocation, const Token &, StringRef,
                                      bool, CharSourceRange,
                                      OptionalFileEntryRef File,
                                      StringRef SearchPath, StringRef,
                                      const Module *, bool,
                                      SrcMgr::CharacteristicKind Kind) {
  noteInclude(File, SearchPath, SrcMgr::isSystem(Kind));
}

void LookupTracer::HasInclude(SourceLocation, StringRef, bool,
                              OptionalFileEntryRef File,
                              SrcMgr::CharacteristicKind Kind) {
  Lookups.push_back({File ? File->getName().str() : "", SrcMgr::isSystem(Kind),
                     File.has_value()});
}

void LookupTracer::EmbedDirective(SourceLocation, StringRef, bool,
                                  OptionalFileEntryRef File,
                                  const LexEmbedParametersResult &) {
  noteInclude(File, "", /*IsSystem=*/false);
}

void LookupTracer::HasEmbed(SourceLocation, StringRef, bool,
                            OptionalFileEntryRef File) {
  noteInclude(File, "", /*IsSystem=*/false);
}

bool scythe::isPredefined(const Preprocessor &PP, SourceLocation At) {
  const SourceManager &Sources = PP.getSourceManager();
  return Sources.getFileID(Sources.getExpansionLoc(At)) ==
         PP.getPredefinesFileID();
}

void Route::add(const Preprocessor &PP, Event Kind, SourceLocation At,
                StringRef Name) {
  // The predefined text is shorter after a precompiled header.
  unsigned Offset = At.isInvalid() || isPredefined(PP, At)
                        ? 0
                        : PP.getSourceManager().getFileOffset(At);
  Value = (Digest() << Value << Kind << Offset << Name).value();
}

bool scythe::isPragmaOnce(Preprocessor &PP) {
  return peekPragma(PP).front() == "once";
}
