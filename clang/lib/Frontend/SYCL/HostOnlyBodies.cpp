//===- HostOnlyBodies.cpp - Library code that devices skip ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "HostOnlyBodies.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclCXX.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "llvm/Support/Path.h"

using namespace clang;

/// The stems of libstdc++'s files for streams and locales.
static constexpr StringRef StreamFiles[] = {
    "basic_ios",      "codecvt",           "fstream",
    "ios_base",       "istream",           "locale_classes",
    "locale_conv",    "locale_facets",     "locale_facets_nonio",
    "ostream",        "sstream",           "streambuf",
    "ostream_insert", "streambuf_iterator"};

/// Ours for the runtime's objects.
static constexpr StringRef RuntimeFiles[] = {
    "context",  "device",  "device_selector", "event",  "exception",
    "graph",    "handler", "interop_handle",  "kernel", "kernel_bundle",
    "platform", "query",   "queue",           "usm",    "host_extensions"};

static bool isHostOnlyInStandard(const FunctionDecl &Function, StringRef File) {
  bool IsPlain = !Function.isTemplated();
  if (llvm::is_contained(StreamFiles, File))
    return IsPlain || isa<CXXMethodDecl>(Function);
  // Each of these instantiates a special function for a type of the host.
  if (File == "specfun")
    return Function.getReturnType()->isSpecificBuiltinType(
        BuiltinType::LongDouble);
  return IsPlain && File == "basic_string";
}

bool scythe::isHostOnlyBody(const Decl &D) {
  const FunctionDecl *Function = D.getAsFunction();
  if (!Function || !isLibraryCode(D))
    return false;
  ASTContext &Context = D.getASTContext();
  const SourceManager &Sources = Context.getSourceManager();
  SourceLocation At = Sources.getExpansionLoc(D.getLocation());
  StringRef File = llvm::sys::path::stem(Sources.getFilename(At));
  // The name is quick to test, and the folder then rules out a namesake. A
  // template may lead to the user's own, and so to a launch.
  if (llvm::is_contained(RuntimeFiles, File))
    return !Function->isTemplated() &&
           !pathWithin(Library::SYCL, Context, At).empty();
  return isHostOnlyInStandard(*Function, File) &&
         !pathWithin(Library::Standard, Context, At).empty();
}
