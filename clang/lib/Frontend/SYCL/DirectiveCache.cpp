//===- DirectiveCache.cpp - Headers, as only their directives -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/DirectiveCache.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::scythe;

class DirectiveCache::Getter : public DependencyDirectivesGetter {
public:
  Getter(DirectiveCache &Cache, SourceManager &Sources, const bool &Skims)
      : Cache(Cache), Sources(Sources), Skims(Skims) {}

  std::unique_ptr<DependencyDirectivesGetter> cloneFor(FileManager &) override {
    return std::make_unique<Getter>(Cache, Sources, Skims);
  }

  std::optional<ArrayRef<dependency_directives_scan::Directive>>
  operator()(FileEntryRef File) override {
    auto Buffer =
        Skims ? Sources.getMemoryBufferForFileOrNone(File) : std::nullopt;
    if (!Buffer)
      return std::nullopt;
    auto [Entry, IsNew] =
        Cache.Scans.try_emplace(llvm::xxh3_64bits(Buffer->getBuffer()));
    auto &[Tokens, Directives] = Entry->second;
    if (IsNew && scanSourceForDependencyDirectives(Buffer->getBuffer(), Tokens,
                                                   Directives))
      Directives.clear();
    if (Directives.empty())
      return std::nullopt;
    return Directives;
  }

private:
  DirectiveCache &Cache;
  SourceManager &Sources;
  const bool &Skims;
};

std::unique_ptr<DependencyDirectivesGetter>
DirectiveCache::attach(Preprocessor &PP, const bool &Skims) {
  auto Result = std::make_unique<Getter>(*this, PP.getSourceManager(), Skims);
  PP.setDependencyDirectivesGetter(*Result);
  return Result;
}
