//===- SpecializationConstants.cpp - Keys of constants --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/SpecializationConstants.h"
#include "ClangVersions.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/Kernel.h"
#include "clang/Sema/SYCL/Marks.h"
#include "clang/Sema/SYCL/TypeDigest.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace clang;
using namespace clang::scythe;

/// Tells apart like-named declarations that are private to their files. What a
/// header declares is one thing wherever the header is found, since the linker
/// merges the inline functions that use it.
static void addOrigin(Digest &Result, const NamedDecl &Private) {
  const ASTContext &Context = Private.getASTContext();
  PresumedLoc At = Context.getSourceManager().getPresumedLoc(
      Private.getCanonicalDecl()->getLocation());
  if (At.isInvalid())
    return;
  SmallString<128> File(At.getFilename());
  Context.getLangOpts().remapPathPrefix(File);
  bool IsSource = llvm::is_contained(
      {".C", ".c++", ".cc", ".cp", ".cpp", ".cppm", ".cu", ".cxx", ".ixx"},
      llvm::sys::path::extension(File));
  Result << (IsSource ? llvm::sys::path::remove_leading_dotslash(File)
                      : llvm::sys::path::filename(File))
         << At.getLine();
}

std::vector<ConstantRecord> scythe::defineConstantKeys(ASTContext &Context) {
  std::map<uint64_t, std::vector<Placed<const CXXRecordDecl *>>> Namesakes;
  for (auto *Query : specializationsOf(Context, "__constant_named")) {
    TypeDigester Digester(Context);
    Digest Identity;
    Identity << Digester.digest(canonicalTypeOf(*Query));
    for (const NamedDecl *Private : Digester.privateDeclarations())
      addOrigin(Identity, *Private);
    Namesakes[Identity.value()].emplace_back(Digester.places(), Query);
  }
  std::vector<ConstantRecord> Records;
  for (auto &[Identity, Group] : Namesakes) {
    sortByPlace(Group, Context.getSourceManager());
    for (auto [Index, Member] : llvm::enumerate(Group)) {
      uint64_t Key = (Digest() << Identity << Index).value() | 1;
      const CXXRecordDecl &Query = *Member.second;
      for (StringRef Mark : {mark::Constant, mark::ConstantInKernel})
        if (CXXMethodDecl *Function = markedMethodOf(Query, Mark))
          setReturnedNumber(*Function->getDefinition(), Key);
      Records.push_back({typeidOf(canonicalTypeOf(Query), Context), Key});
    }
  }
  return Records;
}

std::optional<uint64_t> scythe::keyReadBy(const FunctionDecl &Function) {
  if (!hasMark(Function, mark::ConstantInKernel))
    return std::nullopt;
  const Stmt *Only = cast<CompoundStmt>(Function.getBody())->body_front();
  return cast<ReturnStmt>(Only)
      ->getRetValue()
      ->EvaluateKnownConstInt(Function.getASTContext())
      .getZExtValue();
}
