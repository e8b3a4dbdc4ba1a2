//===- SYCLConsumer.cpp - The SYCL checks of one compilation --------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/SYCLConsumer.h"
#include "ClangVersions.h"
#include "clang/AST/Attr.h"
#include "clang/AST/TypeOrdering.h"
#include "clang/Lex/Lexer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/CaptureChecker.h"
#include "clang/Sema/SYCL/CaptureLayout.h"
#include "clang/Sema/SYCL/Decomposer.h"
#include "clang/Sema/SYCL/DeviceGlobals.h"
#include "clang/Sema/SYCL/FunctionNeeds.h"
#include "clang/Sema/SYCL/HeaderReader.h"
#include "clang/Sema/SYCL/KernelAttributes.h"
#include "clang/Sema/SYCL/Preprocessing.h"
#include "clang/Sema/SYCL/SpecializationConstants.h"
#include "clang/Sema/SYCL/TypeDigest.h"
#include "clang/Sema/Sema.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;
using namespace clang::scythe;

void SYCLConsumer::InitializeSema(Sema &Actions) {
  S = &Actions;
  filterTokens(Actions.getPreprocessor());
  handleWarningPragmas(Actions.getPreprocessor());
}

bool SYCLConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *Declared : Group)
    if (const auto *Method = dyn_cast<CXXMethodDecl>(Declared); Method && S)
      Finder.noteInstantiation(*S, *Method);
  return true;
}

void SYCLConsumer::HandleTranslationUnit(ASTContext &Context) {
  // After an error in the C++ itself, types may have no layout.
  if (!S || Context.getDiagnostics().hasUncompilableErrorOccurred())
    return;
  defineNameQueries(Context);
  Variables.Constants = defineConstantKeys(Context);
  std::vector<Kernel> Kernels = Finder.find(Context, Report);
  llvm::DenseMap<QualType, bool> IsLegal;
  llvm::erase_if(Kernels, [&](const Kernel &K) {
    auto [Verdict, IsNew] = IsLegal.try_emplace(K.Object);
    if (IsNew)
      Verdict->second = checkCaptures(*S, K, Types, Report);
    return !Verdict->second;
  });
  handleKernels(Kernels);
}

void DeviceConsumer::HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) {
  Symbols.noteIfDeviceGlobal(*Variable);
}

bool DeviceConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *Declared : Group)
    Symbols.note(*Declared);
  return SYCLConsumer::HandleTopLevelDecl(Group);
}

KernelRecord DeviceConsumer::describe(const Kernel &K) {
  KernelRecord Record;
  Record.Key = K.Key;
  Record.Name = K.displayName();
  PresumedLoc Place = S->SourceMgr.getPresumedLoc(K.location());
  if (Place.isValid()) {
    SmallString<128> File(Place.getFilename());
    S->getLangOpts().remapPathPrefix(File);
    Record.File = File.str();
    Record.Line = Place.getLine();
    Record.Column = Place.getColumn();
  }
  Record.Kind = K.Kind;
  Record.Dimensions = K.Dimensions;
  Record.ObjectSize = S->Context.getTypeSizeInChars(K.Object).getQuantity();
  Record.ObjectAlign = S->Context.getTypeAlignInChars(K.Object).getQuantity();
  Record.IsSameInAllFiles = K.Entry->isExternallyVisible();
  Record.Plan = decompose(K, Types);
  TypeLayoutTable Described(S->Context);
  Record.Captures =
      listCaptures(K, Types, HasForeignHost ? &Described : nullptr);
  if (FunctionDecl *CallOperator = Checker.callOperatorOf(K))
    Record.Requirements = readRequirements(*S, K, *CallOperator, Report);
  if (!Record.Requirements.SubGroupSize &&
      K.Kind == decltype(K.Kind)::__nd_range && !K.isHierarchical())
    Record.Requirements.SubGroupSize = DefaultSubGroupSize;
  if (HasForeignHost) {
    Record.Layouts = std::move(Described.Layouts);
    Record.TypeName = typeidOf(canonicalTypeOf(*K.Entry), S->Context);
    Record.NameQuery = {typeidOf(K.identity(), S->Context),
                        keyPrefixOf(K.identity(), S->Context)};
  }
  return Record;
}

void DeviceConsumer::handleKernels(ArrayRef<Kernel> Kernels) {
  std::vector<KernelRecord> Records;
  for (const Kernel &K : Kernels) {
    Checker.checkKernel(K);
    checkHostPointers(K, Report);
    Records.push_back(describe(K));
  }
  Symbols.restore(S->Context);
  for (FunctionDecl *Function : Symbols.Exports)
    Checker.checkExport(*Function);
  Checker.checkDynamicCallees();

  NeedsAnalysis Needs(*S, Checker, Report);
  for (auto [K, Record] : llvm::zip_equal(Kernels, Records)) {
    const FunctionNeeds &Needed = Needs.of(*K.Function);
    Record.Requirements.Aspects = Needed.DeclaredAspects;
    Record.Constants.assign(Needed.Constants.begin(), Needed.Constants.end());
    Record.CallsOtherFiles = Needed.CallsOtherFiles;
  }
  for (FunctionDecl *Function : Symbols.Exports) {
    const FunctionNeeds &Needed = Needs.of(*Function);
    for (ConstantRecord &Constant : Variables.Constants)
      Constant.IsReadForOtherFiles |= Needed.Constants.count(Constant.Key) != 0;
  }
  // These may come from a precompiled header.
  for (const Decl *Reached : Checker.reached())
    if (const auto *Variable = dyn_cast<VarDecl>(Reached))
      Symbols.noteIfDeviceGlobal(*Variable);
  for (const VarDecl *Variable : Symbols.DeviceGlobals)
    if (Variable->getDefinition() || Variable->isUsed())
      Variables.DeviceGlobals.push_back(describeDeviceGlobal(*Variable));
  if (!S->Diags.hasErrorOccurred())
    handleDeviceCode(Kernels, std::move(Records));
}

std::string scythe::bindingOf(const KernelRecord &Record,
                              ArrayRef<uint32_t> Offsets,
                              uint64_t HostObjectSize) {
  bool IsSame = HostObjectSize == Record.ObjectSize;
  std::string Moved;
  for (auto [Captured, Offset] : llvm::zip_equal(Record.Captures, Offsets)) {
    IsSame &= Captured.Offset == Offset;
    Moved += (Moved.empty() ? "" : ",") + llvm::utostr(Offset);
  }
  return IsSame ? Record.Key : Record.Key + ":" + Moved;
}

static bool isInTemplate(const DeclContext &Inner) {
  const auto *Function = dyn_cast<FunctionDecl>(&Inner);
  return (Function && Function->isTemplateInstantiation()) ||
         (Inner.getParent() && isInTemplate(*Inner.getParent()));
}

/// Lambdas that source files write alike may share a name, as each file
/// launches its own.
static uint64_t digestForClaim(const Kernel &K, ASTContext &Context) {
  const CXXRecordDecl *Closure = K.User->getAsCXXRecordDecl();
  const SourceManager &Sources = Context.getSourceManager();
  if (!Closure || !Closure->isLambda() || Closure->isExternallyVisible() ||
      !Sources.isInMainFile(Closure->getLocation()) || isInTemplate(*Closure))
    return TypeDigester(Context).digest(K.User);
  const Stmt &Body = *Closure->getLambdaCallOperator()->getBody();
  return (Digest() << Lexer::getSourceText(
              Sources.getExpansionRange(Body.getSourceRange()), Sources,
              Context.getLangOpts()))
      .value();
}

/// A header that is compiled apart refers to them, unknown to Clang.
void HostConsumer::keepDeviceGlobals(Decl &Declared) {
  if (!IsHeaderApart)
    return;
  DeviceSymbols Found;
  Found.note(Declared);
  ASTContext &Context = Declared.getASTContext();
  for (const VarDecl *Variable : Found.DeviceGlobals)
    if (auto *Definition = const_cast<VarDecl *>(Variable->getDefinition())) {
      Definition->addAttr(UsedAttr::CreateImplicit(Context));
      // For an object that is made from the module file.
      if (Module *Unit = Definition->getOwningModule())
        Context.addModuleInitializer(Unit, Definition);
    }
}

bool HostConsumer::HandleTopLevelDecl(DeclGroupRef Group) {
  for (Decl *Declared : Group)
    keepDeviceGlobals(*Declared);
  return SYCLConsumer::HandleTopLevelDecl(Group);
}

void HostConsumer::HandleCXXStaticMemberVarInstantiation(VarDecl *Variable) {
  keepDeviceGlobals(*Variable);
}

void HostConsumer::handleKernels(ArrayRef<Kernel> Kernels) {
  ASTContext &Context = S->Context;
  std::optional<KernelTable> Stored;
  if (includesStoredHeader(Context))
    Stored = readIntegrationHeader(Context, Report);
  const KernelTable *Table = Stored ? &*Stored : Given;
  if (!Table || Context.getDiagnostics().hasUncompilableErrorOccurred())
    return;
  for (const Kernel &K : Kernels) {
    const KernelRecord *Found = findKernel(*Table, K.Key);
    if (!Found) {
      Report(K.location(), Diag::KernelOnlyOnHost);
      Report.advise(K.Launch, "neither a launch nor its types may depend on "
                              "__SYCL_DEVICE_ONLY__; test that macro inside "
                              "the kernel");
      continue;
    }
    const KernelRecord &Record = *Found;
    if (auto Offsets = matchCaptures(K, listCaptures(K, Types), Record.Captures,
                                     {"the host", "the device"}, Report))
      setReturnedText(
          *K.Function->getDefinition(),
          bindingOf(Record, *Offsets,
                    Context.getTypeSizeInChars(K.Object).getQuantity()));
    if (Claims && !K.Name.isNull() && K.Name->getLinkage() == Linkage::External)
      Claims->push_back({K.displayName(), TypeDigester(Context).digest(K.Name),
                         digestForClaim(K, Context)});
  }
}
