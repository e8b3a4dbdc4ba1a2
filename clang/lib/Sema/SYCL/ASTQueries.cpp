//===- ASTQueries.cpp - Small questions about declarations ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/Mangle.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Path.h"

using namespace clang;
using namespace clang::scythe;

NamedDecl *scythe::lookupIn(ASTContext &Context, StringRef Namespace,
                            StringRef Name) {
  auto *Scope = Context.getTranslationUnitDecl()
                    ->lookup(&Context.Idents.get(Namespace))
                    .find_first<NamespaceDecl>();
  return Scope
             ? Scope->lookup(&Context.Idents.get(Name)).find_first<NamedDecl>()
             : nullptr;
}

SmallVector<ClassTemplateSpecializationDecl *, 0>
scythe::specializationsOf(ASTContext &Context, StringRef Name) {
  auto *Template =
      dyn_cast_or_null<ClassTemplateDecl>(lookupIn(Context, "__scythe", Name));
  if (!Template)
    return {};
  return llvm::to_vector<0>(Template->specializations());
}

StringRef scythe::topNamespaceOf(const Decl &D) {
  StringRef Name;
  for (const DeclContext *Scope = D.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope))
      Name = Namespace->getName();
  return Name;
}

bool scythe::isLibraryCode(const ASTContext &Context, SourceLocation At) {
  return At.isInvalid() || Context.getSourceManager().isInSystemHeader(At);
}

bool scythe::isLibraryCode(const Decl &D) {
  return isLibraryCode(D.getASTContext(), D.getLocation());
}

static SmallString<128> fileOf(const ASTContext &Context, SourceLocation At) {
  PresumedLoc Place = Context.getSourceManager().getPresumedLoc(At);
  SmallString<128> Path(Place.isValid() ? Place.getFilename() : "");
  // A precompiled header keeps its files under other spellings.
  Context.getSourceManager().getFileManager().makeAbsolutePath(Path);
  llvm::sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
  return Path;
}

std::string scythe::pathWithin(Library Owner, ASTContext &Context,
                               SourceLocation At) {
  using namespace llvm::sys::path;
  const NamedDecl *Landmark =
      Owner == Library::SYCL ? lookupIn(Context, "__scythe", "__kernel_entry")
                             : lookupIn(Context, "std", "integral_constant");
  if (!Landmark)
    return "";
  SmallString<128> Folder = fileOf(Context, Landmark->getLocation());
  remove_filename(Folder);
  // Ours is in sycl/detail, and that of libc++ in __type_traits.
  if (Owner == Library::SYCL || filename(Folder).starts_with("__"))
    remove_filename(Folder);
  Folder += '/';
  SmallString<128> File = fileOf(Context, At);
  return File.starts_with(Folder) ? File.substr(Folder.size()).str() : "";
}

bool scythe::isImplementationCode(ASTContext &Context, SourceLocation At) {
  return !pathWithin(Library::Standard, Context, At).empty() ||
         !pathWithin(Library::SYCL, Context, At).empty();
}

bool scythe::isSYCLLibraryClass(const CXXRecordDecl &Class) {
  return topNamespaceOf(Class) == "sycl" &&
         !pathWithin(Library::SYCL, Class.getASTContext(), Class.getLocation())
              .empty();
}

bool scythe::holdsNoData(QualType Type) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  return Class && !Class->isDynamicClass() &&
         llvm::all_of(Class->fields(),
                      [](const FieldDecl *Field) {
                        return Field->isUnnamedBitField() ||
                               holdsNoData(Field->getType());
                      }) &&
         llvm::all_of(Class->bases(), [](const CXXBaseSpecifier &Base) {
           return holdsNoData(Base.getType());
         });
}

void scythe::forEachBase(
    const CXXRecordDecl &Class,
    llvm::function_ref<void(const CXXBaseSpecifier &, uint64_t)> Visit) {
  const ASTRecordLayout &Layout =
      Class.getASTContext().getASTRecordLayout(&Class);
  for (const CXXBaseSpecifier &Base : Class.bases()) {
    const CXXRecordDecl *BaseClass = Base.getType()->getAsCXXRecordDecl();
    CharUnits Offset = Base.isVirtual() ? Layout.getVBaseClassOffset(BaseClass)
                                        : Layout.getBaseClassOffset(BaseClass);
    Visit(Base, Offset.getQuantity());
  }
}

const LambdaCapture *scythe::captureOf(const FieldDecl &Field) {
  const auto *Closure = dyn_cast<CXXRecordDecl>(Field.getParent());
  if (!Closure || !Closure->isLambda())
    return nullptr;
  return Closure->getCapture(Field.getFieldIndex());
}

std::string scythe::sourceNameOf(const FieldDecl &Field) {
  const LambdaCapture *Captured = captureOf(Field);
  if (!Captured)
    return Field.getName().str();
  if (Captured->capturesVariable())
    return Captured->getCapturedVar()->getName().str();
  return Captured->getCaptureKind() == LCK_StarThis ? "(*this)" : "this";
}

std::string scythe::joinPath(StringRef Outer, StringRef Member) {
  return (Outer + (Outer.empty() || Member.empty() ? "" : ".") + Member).str();
}

static PrintingPolicy policyOf(const ASTContext &Context) {
  PrintingPolicy Policy = Context.getPrintingPolicy();
  Policy.AnonymousTagLocations = false;
  Policy.SuppressTagKeyword = true;
  return Policy;
}

static std::string abbreviate(std::string Name) {
  constexpr size_t Longest = 200;
  if (Name.size() <= Longest)
    return Name;
  // Cut at a blank or a bracket, so that no UTF-8 sequence is split.
  size_t Cut = Name.find_last_of(" <", Longest);
  return Cut == std::string::npos ? Name : Name.substr(0, Cut + 1) + "...";
}

std::string scythe::readableName(QualType Type, const ASTContext &Context) {
  return abbreviate(Type.getAsString(policyOf(Context)));
}

std::string scythe::readableName(const NamedDecl &D) {
  if (const auto *Method = dyn_cast<CXXMethodDecl>(&D))
    if (Method->getParent()->isLambda())
      return "(lambda)";
  std::string Name;
  llvm::raw_string_ostream OS(Name);
  D.printQualifiedName(OS, policyOf(D.getASTContext()));
  return abbreviate(Name);
}

std::string scythe::typeidOf(QualType Type, ASTContext &Context) {
  std::string Symbol;
  llvm::raw_string_ostream OS(Symbol);
  std::unique_ptr<MangleContext>(Context.createMangleContext())
      ->mangleCXXRTTIName(Type, OS);
  return Symbol.substr(StringRef("_ZTS").size());
}
