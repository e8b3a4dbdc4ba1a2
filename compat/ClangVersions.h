//===- ClangVersions.h - Where Clang 21 and 22 differ -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// No other file tests the version of Clang.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_COMPAT_CLANGVERSIONS_H
#define SCYTHE_COMPAT_CLANGVERSIONS_H

#include "clang/AST/ASTContext.h"
#include "clang/Basic/Version.h"
#include "clang/CodeGen/ModuleBuilder.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Sema/Sema.h"
#include "clang/Serialization/ASTWriter.h"
#include "llvm/Support/VirtualFileSystem.h"

#if CLANG_VERSION_MAJOR >= 22
#include "clang/Options/Options.h"
#else
#include "clang/Driver/Options.h"

namespace clang {
namespace options = driver::options;
using driver::getDriverOptTable;
} // namespace clang
#endif

namespace clang::scythe {

/// The latest PTX that Clang's builtins know of.
inline constexpr const char *LatestPTXFeature =
    CLANG_VERSION_MAJOR >= 22 ? "+ptx88" : "+ptx87";

inline QualType canonicalTypeOf(const TagDecl &Tag) {
#if CLANG_VERSION_MAJOR >= 22
  return Tag.getASTContext().getCanonicalTagType(&Tag);
#else
  return Tag.getASTContext().getTagDeclType(&Tag).getCanonicalType();
#endif
}

inline UsingShadowDecl *shadowOf(const UsingType &Type) {
#if CLANG_VERSION_MAJOR >= 22
  return Type.getDecl();
#else
  return Type.getFoundDecl();
#endif
}

inline QualType specializationType(Sema &S, TemplateDecl &Template,
                                   TemplateArgumentListInfo &Arguments,
                                   SourceLocation At) {
#if CLANG_VERSION_MAJOR >= 22
  return S.CheckTemplateIdType(ElaboratedTypeKeyword::None,
                               TemplateName(&Template), At, Arguments,
                               /*Scope=*/nullptr,
                               /*ForNestedNameSpecifier=*/false);
#else
  return S.CheckTemplateIdType(TemplateName(&Template), At, Arguments);
#endif
}

/// Writes to \p Output alone, and leaves out the files' timestamps.
class MemoryPCHGenerator : public PCHGenerator {
public:
  MemoryPCHGenerator(CompilerInstance &Clang, std::shared_ptr<PCHBuffer> Output)
      : PCHGenerator(Clang.getPreprocessor(), Clang.getModuleCache(),
                     /*OutputFile=*/"", /*isysroot=*/"", std::move(Output),
#if CLANG_VERSION_MAJOR >= 22
                     Clang.getCodeGenOpts(),
#endif
                     /*Extensions=*/{}, /*AllowASTWithErrors=*/false,
                     /*IncludeTimestamps=*/false) {
  }
};

/// \p Clang takes \p Client over.
inline void
createFilesAndDiagnostics(CompilerInstance &Clang,
                          IntrusiveRefCntPtr<llvm::vfs::FileSystem> Files,
                          DiagnosticConsumer *Client) {
#if CLANG_VERSION_MAJOR >= 22
  Clang.createVirtualFileSystem(std::move(Files));
  Clang.createDiagnostics(Client);
  Clang.createFileManager();
#else
  Clang.createDiagnostics(*Files, Client);
  Clang.createFileManager(createVFSFromCompilerInvocation(
      Clang.getInvocation(), Clang.getDiagnostics(), std::move(Files)));
#endif
}

inline void createSourceManager(CompilerInstance &Clang) {
#if CLANG_VERSION_MAJOR >= 22
  Clang.createSourceManager();
#else
  Clang.createSourceManager(Clang.getFileManager());
#endif
}

inline std::unique_ptr<CodeGenerator>
createCodeGenerator(CompilerInstance &Clang, StringRef ModuleName,
                    llvm::LLVMContext &Context) {
  return std::unique_ptr<CodeGenerator>(CreateLLVMCodeGen(
      Clang.getDiagnostics(), ModuleName, &Clang.getVirtualFileSystem(),
      Clang.getHeaderSearchOpts(), Clang.getPreprocessorOpts(),
      Clang.getCodeGenOpts(), Context));
}

} // namespace clang::scythe

#endif // SCYTHE_COMPAT_CLANGVERSIONS_H
