//===- Decomposer.cpp - From a kernel object to parameters ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Parameters are byte ranges of the object. Splitting serves two ends only: a
/// pointer that is a parameter of its own is known to be global, and a part
/// that the kernel never reads can be dropped. So plain data stays in blocks,
/// and an array is never split.
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/Decomposer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/RecordLayout.h"
#include "clang/Sema/SYCL/ASTQueries.h"

using namespace clang;
using namespace clang::scythe;
using __scythe::__site_kind;

/// OpenCL promises 128 parameters, and the targets add a few of their own.
static constexpr size_t MaxParams = 96;
/// Past this many parts, merging them cannot be worth the walk.
static constexpr size_t MaxParts = 4096;
static constexpr uint64_t WordSize = 8;

/// The aliases in our headers mean nothing to a user.
static QualType withoutOwnAlias(QualType Type) {
  const auto *Alias = Type->getAs<TypedefType>();
  return Alias && Alias->getDecl()->getName().starts_with("__scythe")
             ? Type.getCanonicalType()
             : Type;
}

namespace {

/// A piece of the object that is still to be decomposed.
struct Part {
  QualType Type;
  uint64_t Offset, Size;
  std::string Path;
};

class Decomposer {
public:
  Decomposer(const Kernel &K, TypeContents &Types)
      : K(K), Context(K.Entry->getASTContext()), Types(Types) {}

  KernelParamPlan run();

private:
  /// How the plain members of a class become parameters.
  enum class Members { Separate, Merged, OfSpecialClass };

  void add(const Part &P, bool JoinsLast);
  void addMembers(const Part &P, const CXXRecordDecl &Class, Members Style);
  void addSpecial(const Part &P, const CXXRecordDecl &Class, __site_kind Kind);
  void addLeaf(const Part &P, bool JoinsLast);
  void emit(ParamKind Kind, const Part &P, bool JoinsLast = false);
  void addSites(QualType Type, uint64_t Offset);

  Part partOf(const FieldDecl &Field, const Part &Outer, Members Style) const;
  bool isKernelItself(const CXXRecordDecl &Class) const;
  uint64_t sizeOf(QualType Type) const {
    return Context.getTypeSizeInChars(Type).getQuantity();
  }
  /// Without the padding at its end, in which a neighbour may live.
  uint64_t dataSizeOf(QualType Type) const {
    return Context.getTypeInfoDataSizeInChars(Type).Width.getQuantity();
  }

  const Kernel &K;
  ASTContext &Context;
  TypeContents &Types;
  KernelParamPlan Plan;
  /// Members of a special class that start before this are the runtime's.
  uint64_t SpecialWordsEnd = 0;
};

} // namespace

static void merge(KernelParam &Into, const KernelParam &Next) {
  uint32_t End = std::max(Into.Offset + Into.Size, Next.Offset + Next.Size);
  Into.Size = End - Into.Offset;
  Into.Kind = ParamKind::__block;
  Into.Type = "bytes";
  constexpr StringRef Through = " .. ";
  StringRef First = StringRef(Into.Path).split(Through).first;
  auto [Only, Last] = StringRef(Next.Path).split(Through);
  if (Last.empty())
    Last = Only;
  // The library's own members have no path.
  Into.Path =
      (First + (First.empty() || Last.empty() ? "" : Through) + Last).str();
}

/// Merges each parameter into the one before it if \p ShouldMerge says so.
static void mergeNeighbours(
    std::vector<KernelParam> &Params,
    llvm::function_ref<bool(const KernelParam &, const KernelParam &)>
        ShouldMerge) {
  std::vector<KernelParam> Merged;
  for (KernelParam &Param : Params) {
    if (!Merged.empty() && ShouldMerge(Merged.back(), Param))
      merge(Merged.back(), Param);
    else
      Merged.push_back(std::move(Param));
  }
  Params = std::move(Merged);
}

void Decomposer::emit(ParamKind Kind, const Part &P, bool JoinsLast) {
  KernelParam Param = {
      Kind, uint32_t(P.Offset), uint32_t(P.Size), P.Path,
      readableName(withoutOwnAlias(P.Type).getUnqualifiedType(), Context)};
  if (JoinsLast && Kind != ParamKind::__pointer && !Plan.Params.empty() &&
      Plan.Params.back().Offset <= Param.Offset)
    merge(Plan.Params.back(), Param);
  else
    Plan.Params.push_back(std::move(Param));
}

void Decomposer::addLeaf(const Part &P, bool JoinsLast) {
  bool FitsRegister = P.Type->isScalarType() && P.Size <= WordSize &&
                      llvm::isPowerOf2_64(P.Size) && P.Offset % P.Size == 0 &&
                      P.Size == sizeOf(P.Type) && !P.Type->isAnyComplexType();
  ParamKind Kind = ParamKind::__integer;
  if (!FitsRegister)
    Kind = ParamKind::__block;
  else if (isDataPointer(P.Type) && P.Size == WordSize)
    Kind = ParamKind::__pointer;
  else if (P.Type->isRealFloatingType() && P.Size >= sizeof(float))
    Kind = ParamKind::__float;
  emit(Kind, P, JoinsLast);
}

void Decomposer::addSpecial(const Part &P, const CXXRecordDecl &Class,
                            __site_kind Kind) {
  if (P.Offset % WordSize)
    return addLeaf(P, /*JoinsLast=*/false);
  emit(startsWithPointer(Kind) ? ParamKind::__pointer : ParamKind::__integer,
       {P.Type, P.Offset, WordSize, P.Path});
  SpecialWordsEnd =
      P.Offset + (Kind == __site_kind::__sampler ? 1 : 2) * WordSize;
  addMembers(P, Class, Members::OfSpecialClass);
}

Part Decomposer::partOf(const FieldDecl &Field, const Part &Outer,
                        Members Style) const {
  uint64_t FirstBit = Context.getFieldOffset(&Field);
  Part P = {Field.getType(), Outer.Offset + FirstBit / 8, 0,
            joinPath(Outer.Path, Style == Members::OfSpecialClass
                                     ? Field.getName().trim('_').str()
                                     : pathStepOf(Field))};
  if (Field.isBitField())
    P.Size = llvm::divideCeil(FirstBit % 8 + Field.getBitWidthValue(), 8);
  else if (P.Type->isReferenceType())
    P.Size = WordSize;
  else if (!P.Type->isIncompleteArrayType())
    P.Size =
        Field.isPotentiallyOverlapping() ? dataSizeOf(P.Type) : sizeOf(P.Type);
  return P;
}

void Decomposer::addMembers(const Part &P, const CXXRecordDecl &Class,
                            Members Style) {
  // Whether the last parameter is a run of this class's plain data.
  bool InRun = false;
  auto AddMember = [&](const Part &Member) {
    size_t Before = Plan.Params.size();
    add(Member, /*JoinsLast=*/InRun);
    if (Plan.Params.size() > Before) {
      Contents Held = Types.of(Member.Type);
      InRun = Style == Members::Merged && !Held.Pointer && !Held.Special &&
              !Held.Closure;
    }
  };

  forEachBase(Class, [&](const CXXBaseSpecifier &Base, uint64_t Offset) {
    Part Inner = {Base.getType(), P.Offset + Offset, dataSizeOf(Base.getType()),
                  P.Path};
    const CXXRecordDecl &BaseClass = *Inner.Type->getAsCXXRecordDecl();
    if (Style == Members::Merged || specialKindOf(BaseClass))
      AddMember(Inner);
    else
      addMembers(Inner, BaseClass, Style);
  });
  for (const FieldDecl *Field : Class.fields()) {
    Part Member = partOf(*Field, P, Style);
    if (Field->isUnnamedBitField() ||
        (Style == Members::OfSpecialClass && Member.Offset < SpecialWordsEnd))
      continue;
    AddMember(Member);
  }
}

/// The user's functor, a lambda, or a wrapper that the headers put around them.
bool Decomposer::isKernelItself(const CXXRecordDecl &Class) const {
  return Class.isLambda() || &Class == K.User->getAsCXXRecordDecl() ||
         &Class == K.Object->getAsCXXRecordDecl();
}

void Decomposer::add(const Part &P, bool JoinsLast) {
  const CXXRecordDecl *Class = P.Type->getAsCXXRecordDecl();
  if (P.Size == 0 || (Class && Class->isEmpty()) ||
      Plan.Params.size() > MaxParts)
    return;
  if (!Class || Class->isUnion() || Class->isDynamicClass())
    return addLeaf(P, JoinsLast);
  if (auto Kind = specialKindOf(*Class))
    return addSpecial(P, *Class, *Kind);
  if (isKernelItself(*Class))
    return addMembers(P, *Class, Members::Separate);
  Contents Held = Types.of(P.Type);
  if (Held.Pointer || Held.Special || Held.Closure)
    return addMembers(P, *Class, Members::Merged);
  addLeaf(P, JoinsLast);
}

void Decomposer::addSites(QualType Type, uint64_t Offset) {
  if (!Types.of(Type).Special)
    return;
  std::vector<SpecialSite> &Sites = Plan.Sites;
  if (const ConstantArrayType *Array = Context.getAsConstantArrayType(Type)) {
    QualType Element = Context.getBaseElementType(Array);
    size_t Index = Sites.size();
    Sites.push_back({__site_kind::__array, uint32_t(Offset),
                     uint32_t(Context.getConstantArrayElementCount(Array)),
                     uint32_t(sizeOf(Element)), 0});
    addSites(Element, 0);
    Sites[Index].__descendants = Sites.size() - Index - 1;
    return;
  }
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (!Class)
    return;
  if (auto Kind = specialKindOf(*Class))
    return Sites.push_back({*Kind, uint32_t(Offset), 0, 0, 0});
  forEachBase(*Class, [&](const CXXBaseSpecifier &Base, uint64_t BaseOffset) {
    addSites(Base.getType(), Offset + BaseOffset);
  });
  for (const FieldDecl *Field : Class->fields())
    addSites(Field->getType(), Offset + Context.getFieldOffset(Field) / 8);
}

KernelParamPlan Decomposer::run() {
  Part Whole = {K.Object, 0, sizeOf(K.Object), ""};
  add(Whole, /*JoinsLast=*/false);
  bool GaveUp = Plan.Params.size() > MaxParts;

  llvm::stable_sort(Plan.Params, [](const auto &A, const auto &B) {
    return A.Offset < B.Offset;
  });
  mergeNeighbours(Plan.Params, [](const auto &Last, const auto &Next) {
    return Next.Offset < Last.Offset + Last.Size;
  });
  if (Plan.Params.size() > MaxParams)
    mergeNeighbours(Plan.Params, [](const auto &Last, const auto &Next) {
      return Last.Kind != ParamKind::__pointer &&
             Next.Kind != ParamKind::__pointer;
    });
  if (GaveUp || Plan.Params.size() > MaxParams) {
    Plan.Params.clear();
    Whole.Path = "(all captures)";
    addLeaf(Whole, /*JoinsLast=*/false);
  }

  addSites(K.Object, 0);
  Plan.HasMutableMembers = Types.of(K.Object).Mutable;
  return std::move(Plan);
}

KernelParamPlan scythe::decompose(const Kernel &K, TypeContents &Types) {
  return Decomposer(K, Types).run();
}
