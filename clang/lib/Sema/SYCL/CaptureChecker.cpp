//===- CaptureChecker.cpp - Which captures are legal ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The rules of SYCL 2020 on kernel parameters. A search finds the first
/// culprit inside each capture, with the path that leads to it.
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/CaptureChecker.h"
#include "ClangVersions.h"
#include "clang/Sema/Lookup.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/Sema.h"

using namespace clang;
using namespace clang::scythe;

namespace {

enum class Rule { Reference, This, VLA, NotCopyable, InUnion, InVirtualBase };

/// In the order of Diag::WhyNotCopyable.
enum class Flaw { Copy, Move, Destructor, Virtual, VirtualBase };

/// A member or a base of \c Owner.
struct Step {
  const CXXRecordDecl *Owner;
  const FieldDecl *Field;
  const CXXBaseSpecifier *Base;

  QualType type() const { return Field ? Field->getType() : Base->getType(); }
};

struct Violation {
  Rule Broken;
  SmallVector<Step> Steps; ///< From the culprit outwards.
};

class CaptureChecker {
public:
  CaptureChecker(Sema &S, const Kernel &K, TypeContents &Types,
                 const Diagnoser &Report)
      : S(S), K(K), Types(Types), Report(Report) {}

  bool checkMembers();
  bool checkSize();

private:
  std::optional<Violation> search(QualType Type);
  std::optional<Violation> search(const Step &Part);
  Violation findSpecial(const Step &Part, Rule Broken);
  bool isVouchedFor(QualType Type, Rule Broken);
  void report(Violation Found);
  void reportError(Rule Broken, ArrayRef<Step> Steps, SourceLocation At);
  void explainFlaw(QualType Type);

  Sema &S;
  const Kernel &K;
  TypeContents &Types;
  const Diagnoser &Report;
  llvm::SmallPtrSet<const CXXRecordDecl *, 16> Legal;
};

} // namespace

static SmallVector<Step> partsOf(const CXXRecordDecl &Class) {
  SmallVector<Step> Parts;
  for (const CXXBaseSpecifier &Base : Class.bases())
    Parts.push_back({&Class, nullptr, &Base});
  for (const FieldDecl *Field : Class.fields())
    Parts.push_back({&Class, Field, nullptr});
  return Parts;
}

static const CXXRecordDecl *elementClassOf(QualType Type) {
  return Type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
}

/// These hold nothing but their elements, whatever constructors they declare.
static bool isStandardAggregate(const CXXRecordDecl &Class) {
  return Class.isInStdNamespace() && Class.getIdentifier() &&
         llvm::is_contained({"array", "pair", "tuple", "_Tuple_impl",
                             "_Head_base", "__tuple_impl", "__tuple_leaf"},
                            Class.getName());
}

/// What keeps the class itself, its members aside, from being copied as bytes.
static std::optional<std::pair<Flaw, SourceLocation>>
flawOf(const CXXRecordDecl &Class) {
  if (Class.isLambda() || isStandardAggregate(Class))
    return std::nullopt;
  if (Class.getNumVBases())
    return {{Flaw::VirtualBase, Class.vbases_begin()->getBeginLoc()}};
  if (Class.isPolymorphic())
    return {{Flaw::Virtual, Class.getLocation()}};
  for (const CXXConstructorDecl *Constructor : Class.ctors())
    if (Constructor->isCopyOrMoveConstructor() &&
        Constructor->isUserProvided() &&
        !Constructor->isIneligibleOrNotSelected())
      return {{Constructor->isCopyConstructor() ? Flaw::Copy : Flaw::Move,
               Constructor->getLocation()}};
  if (const CXXDestructorDecl *Destructor = Class.getDestructor())
    if (Destructor->isUserProvided())
      return {{Flaw::Destructor, Destructor->getLocation()}};
  return std::nullopt;
}

/// Whether sycl::is_device_copyable excuses \p Type from \p Broken.
bool CaptureChecker::isVouchedFor(QualType Type, Rule Broken) {
  auto *Trait = dyn_cast_or_null<ClassTemplateDecl>(
      lookupIn(S.Context, "sycl", "is_device_copyable"));
  if (!Trait || (Broken != Rule::NotCopyable && Broken != Rule::Reference))
    return false;
  TemplateArgumentListInfo Arguments;
  Arguments.addArgument(S.getTrivialTemplateArgumentLoc(
      Type.getUnqualifiedType(), QualType(), K.Launch));
  QualType Answer = specializationType(S, *Trait, Arguments, K.Launch);
  if (Answer.isNull() || !S.isCompleteType(K.Launch, Answer))
    return false;
  CXXRecordDecl *Class = Answer->getAsCXXRecordDecl();
  // A class of references is trivially copyable, so only the user's own word
  // shows that they lead to memory which the device can reach.
  const CXXRecordDecl *Pattern = Class->getTemplateInstantiationPattern();
  if (Broken == Rule::Reference && Pattern &&
      !isa<ClassTemplatePartialSpecializationDecl>(Pattern))
    return false;

  LookupResult Found(S, &S.Context.Idents.get("value"), K.Launch,
                     Sema::LookupOrdinaryName);
  Found.suppressDiagnostics();
  S.LookupQualifiedName(Found, Class);
  if (auto *Constant = Found.getAsSingle<EnumConstantDecl>())
    return Constant->getInitVal().getBoolValue();
  auto *Value = Found.getAsSingle<VarDecl>();
  if (!Value)
    return false;
  S.MarkVariableReferenced(K.Launch, Value);
  const APValue *Result = Value->hasInit() ? Value->evaluateValue() : nullptr;
  return Result && Result->isInt() && Result->getInt().getBoolValue();
}

Violation CaptureChecker::findSpecial(const Step &Part, Rule Broken) {
  Violation Found = {Broken, {}};
  const CXXRecordDecl &Class = *elementClassOf(Part.type());
  if (!specialKindOf(Class))
    Found = findSpecial(*llvm::find_if(partsOf(Class),
                                       [&](const Step &Inner) {
                                         return Types.of(Inner.type()).Special;
                                       }),
                        Broken);
  Found.Steps.push_back(Part);
  return Found;
}

std::optional<Violation> CaptureChecker::search(const Step &Part) {
  if (Types.of(Part.type()).Special) {
    if (Part.Owner->isUnion())
      return findSpecial(Part, Rule::InUnion);
    if (Part.Base && Part.Base->isVirtual())
      return findSpecial(Part, Rule::InVirtualBase);
  }
  const LambdaCapture *Captured = Part.Field ? captureOf(*Part.Field) : nullptr;
  if (Captured && Captured->capturesVLAType())
    return std::nullopt; // The array's own capture is reported.
  if (Captured && Captured->getCaptureKind() == LCK_This)
    return Violation{Rule::This, {Part}};
  if (Part.type()->isVariablyModifiedType())
    return Violation{Rule::VLA, {Part}};
  if (Part.type()->isReferenceType())
    return Violation{Rule::Reference, {Part}};
  std::optional<Violation> Found = search(Part.type());
  if (Found)
    Found->Steps.push_back(Part);
  return Found;
}

std::optional<Violation> CaptureChecker::search(QualType Type) {
  const CXXRecordDecl *Class = elementClassOf(Type);
  if (!Class || Legal.contains(Class) || specialKindOf(*Class))
    return std::nullopt;
  QualType ClassType = canonicalTypeOf(*Class);
  for (const Step &Part : partsOf(*Class))
    if (std::optional<Violation> Found = search(Part))
      if (!isVouchedFor(ClassType, Found->Broken))
        return Found;
  if (flawOf(*Class) && !isVouchedFor(ClassType, Rule::NotCopyable))
    return Violation{Rule::NotCopyable, {}};
  Legal.insert(Class);
  return std::nullopt;
}

static std::string pathOf(ArrayRef<Step> Steps) {
  std::string Path;
  for (const Step &Part : Steps) {
    if (!Part.Field)
      continue;
    Path = joinPath(Path, pathStepOf(*Part.Field));
    if (&Part != &Steps.back())
      for (QualType Type = Part.type(); Type->isArrayType();
           Type = Type->getAsArrayTypeUnsafe()->getElementType())
        Path += "[]";
  }
  // A functor's base has no name but that of its class.
  return Path.empty() ? readableName(Steps.back().type(),
                                     Steps.back().Owner->getASTContext())
                      : Path;
}

static StringRef adviceOnCopying(const CXXRecordDecl &Class) {
  StringRef General =
      "capture only the members that the kernel needs; if a copy of the bytes "
      "is a valid object, specialize 'sycl::is_device_copyable'";
  if (!isLibraryCode(Class) || !Class.getIdentifier())
    return General;
  auto Is = [&](std::initializer_list<StringRef> Names) {
    return llvm::is_contained(Names, Class.getName());
  };
  if (Is({"buffer", "host_accessor"}))
    return "capture a 'sycl::accessor' that was made with the command group's "
           "handler";
  if (Is({"image", "sampled_image", "unsampled_image",
          "host_sampled_image_accessor", "host_unsampled_image_accessor"}))
    return "capture what the image's 'get_access' gives for the command "
           "group's handler";
  if (Is({"vector", "deque", "list", "valarray"}))
    return "put the elements in a 'sycl::buffer' or in memory from "
           "'sycl::malloc_shared', or use a 'std::array'";
  if (Is({"basic_string"}))
    return "store the text in a 'char' array, or keep it out of what the "
           "kernel captures";
  if (Is({"shared_ptr", "unique_ptr"}))
    return "capture a plain pointer to memory from 'sycl::malloc_shared'";
  if (Is({"function"}))
    return "capture the lambda itself, through a template parameter if need be";
  if (Is({"queue", "handler", "device", "context", "event"}))
    return "query it on the host, and capture the result";
  return General;
}

void CaptureChecker::explainFlaw(QualType Type) {
  const CXXRecordDecl &Class = *elementClassOf(Type);
  if (auto Found = flawOf(Class); Found && !isLibraryCode(Class))
    Report(Found->second, Diag::WhyNotCopyable)
        << canonicalTypeOf(Class) << int(Found->first);
}

void CaptureChecker::reportError(Rule Broken, ArrayRef<Step> Steps,
                                 SourceLocation At) {
  const auto *FirstField =
      llvm::find_if(Steps, [](auto &P) { return P.Field; });
  std::string Name = pathOf(Steps.take_front(FirstField - Steps.begin() + 1));
  std::string Path = pathOf(Steps);
  QualType Culprit = Steps.back().type();
  auto Held = [&](Diag Id) { Report(At, Id) << Name << Path << Culprit; };
  switch (Broken) {
  case Rule::This:
    Report(At, Diag::CaptureOfThis)
        << (Steps.size() > 1) << pathOf(Steps.drop_back(Steps.size() > 1));
    return;
  case Rule::VLA:
    Report(At, Diag::CaptureOfVLA) << Path;
    return;
  case Rule::Reference:
    if (!captureOf(*Steps.back().Field))
      return Held(Diag::CaptureHoldsReference);
    Report(At, Diag::CaptureByReference) << Path;
    return;
  case Rule::NotCopyable:
    return Held(Diag::CaptureNotCopyable);
  case Rule::InUnion:
    return Held(Diag::CaptureInUnion);
  case Rule::InVirtualBase:
    return Held(Diag::CaptureInVirtualBase);
  }
}

static StringRef adviceOn(Rule Broken, const Step &Culprit) {
  switch (Broken) {
  case Rule::This:
    return "copy the members that the kernel needs to local variables, or "
           "capture '*this'";
  case Rule::VLA:
    return "give the array a constant size, or use a 'sycl::buffer'";
  case Rule::Reference:
    return captureOf(*Culprit.Field)
               ? "capture it by value with '[=]'; to write a result, use an "
                 "accessor or a pointer from 'sycl::malloc_shared'"
               : "a reference would lead to host memory: store the value, or "
                 "a pointer from 'sycl::malloc_shared'";
  case Rule::NotCopyable:
    return adviceOnCopying(*elementClassOf(Culprit.type()));
  case Rule::InUnion:
    return "the runtime cannot tell which member is in use: keep the accessor "
           "outside; a default-constructed one can stand for none";
  case Rule::InVirtualBase:
    return "make the base class non-virtual, or capture the accessor itself";
  }
  return "";
}

void CaptureChecker::report(Violation Found) {
  std::reverse(Found.Steps.begin(), Found.Steps.end());
  ArrayRef<Step> Steps = Found.Steps;
  // The user knows a std::string, but not the members that make it one.
  if (Found.Broken == Rule::NotCopyable || Found.Broken == Rule::Reference)
    for (auto [Index, Part] : llvm::enumerate(Steps.drop_back())) {
      const CXXRecordDecl &Class = *elementClassOf(Part.type());
      StringRef Library = topNamespaceOf(Class);
      if ((Library == "std" || Library == "sycl") &&
          !isStandardAggregate(Class)) {
        Steps = Steps.take_front(Index + 1);
        Found.Broken = Rule::NotCopyable;
        break;
      }
    }

  const LambdaCapture *Captured =
      Steps.front().Field ? captureOf(*Steps.front().Field) : nullptr;
  SourceLocation Last = Captured ? Captured->getLocation() : K.Launch;
  if (isLibraryCode(S.Context, Last))
    Last = K.Launch;
  reportError(Found.Broken, Steps, Last);
  for (const Step &Part : Steps.drop_front(Captured ? 1 : 0)) {
    if (isLibraryCode(*Part.Owner))
      continue;
    QualType Owner = canonicalTypeOf(*Part.Owner);
    Last = Part.Field ? Part.Field->getLocation() : Part.Base->getBeginLoc();
    if (Part.Field)
      Report(Last, Diag::Member)
          << Owner << sourceNameOf(*Part.Field) << Part.type();
    else
      Report(Last, Diag::Base)
          << Owner << Part.Base->isVirtual() << Part.type();
  }
  if (Found.Broken == Rule::NotCopyable)
    explainFlaw(Steps.back().type());
  Report.advise(Last, adviceOn(Found.Broken, Steps.back()));
  K.noteLaunch(Report);
}

bool CaptureChecker::checkMembers() {
  const CXXRecordDecl *Class = K.User->getAsCXXRecordDecl();
  if (!Class || !search(K.User))
    return true;
  bool Explained = false;
  // The members of a std::function would mean nothing to the user.
  bool IsOpaque = !Class->isLambda() && topNamespaceOf(*Class) == "std";
  for (const Step &Part : partsOf(*Class))
    if (std::optional<Violation> Found = search(Part); Found && !IsOpaque) {
      report(std::move(*Found));
      Explained = true;
    }
  if (!Explained) {
    Report(K.Launch, Diag::FunctorNotCopyable) << K.User;
    explainFlaw(K.User);
    Report.advise(K.Launch, adviceOnCopying(*Class));
  }
  return false;
}

bool CaptureChecker::checkSize() {
  // Past this, every target but the CPU spills the object.
  constexpr uint64_t LargeSize = 4096;
  auto SizeOf = [&](QualType Type) {
    return uint64_t(S.Context.getTypeSizeInChars(Type).getQuantity());
  };
  uint64_t Size = SizeOf(K.Object);
  if (Size <= LargeSize)
    return true;
  if (Size > MaxKernelObjectSize)
    Report(K.location(), Diag::CaptureTooLarge) << Size << MaxKernelObjectSize;
  else
    Report(K.location(), Diag::LargeCapture) << Size;
  if (const CXXRecordDecl *Class = K.User->getAsCXXRecordDecl()) {
    SmallVector<Step> Parts = partsOf(*Class);
    const Step *Largest = llvm::max_element(Parts, [&](auto &A, auto &B) {
      return SizeOf(A.type()) < SizeOf(B.type());
    });
    if (Largest != Parts.end())
      Report(Largest->Field ? Largest->Field->getLocation() : K.location(),
             Diag::LargestCapture)
          << pathOf(*Largest) << SizeOf(Largest->type());
  }
  Report.advise(K.Launch, "pass large data in a 'sycl::buffer', or in memory "
                          "from 'sycl::malloc_device'");
  return Size <= MaxKernelObjectSize;
}

bool scythe::checkCaptures(Sema &S, const Kernel &K, TypeContents &Types,
                           const Diagnoser &Report) {
  CaptureChecker Checker(S, K, Types, Report);
  return Checker.checkMembers() && Checker.checkSize();
}
