//===- CaptureLayout.cpp - Matching captures between compilations ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/CaptureLayout.h"
#include "clang/AST/ASTContext.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace clang;
using namespace clang::scythe;

namespace {

class CaptureLister {
public:
  CaptureLister(const Kernel &K, TypeContents &Types,
                TypeLayoutTable *Described)
      : K(K), Context(K.Entry->getASTContext()), Types(Types),
        Described(Described) {}

  std::vector<Capture> run() {
    add(K.Object, 0, /*MayShareTail=*/false, "");
    return std::move(Captures);
  }

private:
  void add(QualType Type, uint64_t Offset, bool MayShareTail, StringRef Path);
  void emit(uint64_t Offset, uint64_t Size, uint64_t Layout, StringRef Path);
  uint64_t layoutOf(QualType Type);
  uint64_t layoutOf(const CXXRecordDecl &Class);

  const Kernel &K;
  ASTContext &Context;
  TypeContents &Types;
  TypeLayoutTable *Described;
  std::vector<Capture> Captures;
  llvm::StringMap<unsigned> Uses;
  llvm::DenseMap<const CXXRecordDecl *, uint64_t> Layouts;
};

} // namespace

/// Digests only what decides how bytes are read: a pointer is a pointer,
/// whatever it points to.
uint64_t CaptureLister::layoutOf(QualType Type) {
  Digest Result;
  if (Type->isIncompleteArrayType())
    return Result.value();
  if (Type->isReferenceType())
    Type = Context.VoidPtrTy;
  Result << Context.getTypeSize(Type);
  Type = Context.getBaseElementType(Type);
  if (const CXXRecordDecl *Class = Type->getAsCXXRecordDecl())
    return (Result << layoutOf(*Class)).value();
  Result << Context.getTypeSize(Type) << Type->hasFloatingRepresentation()
         << Type->hasPointerRepresentation();
  return Result.value();
}

uint64_t CaptureLister::layoutOf(const CXXRecordDecl &Class) {
  if (auto Found = Layouts.find(&Class); Found != Layouts.end())
    return Found->second;
  Digest Result;
  if (isSYCLLibraryClass(Class))
    return Layouts[&Class] = (Result << Class.getName()).value();
  forEachBase(Class, [&](const CXXBaseSpecifier &Base, uint64_t Offset) {
    Result << Offset << layoutOf(Base.getType());
  });
  for (const FieldDecl *Field : Class.fields())
    Result << sourceNameOf(*Field) << Context.getFieldOffset(Field)
           << (Field->isBitField() ? Field->getBitWidthValue() : 0)
           << layoutOf(Field->getType());
  return Layouts[&Class] = Result.value();
}

void CaptureLister::emit(uint64_t Offset, uint64_t Size, uint64_t Layout,
                         StringRef Path) {
  // The elements of a pack share a name.
  std::string Unique = Path.str();
  if (unsigned Earlier = Uses[Path]++)
    Unique += "#" + llvm::utostr(Earlier);
  Captures.push_back({uint32_t(Offset), uint32_t(Size), Layout, Unique});
}

/// A lambda captures in the order of first use, and a fold may use the elements
/// of a pack backwards.
static SmallVector<const FieldDecl *>
fieldsInPackOrder(const CXXRecordDecl &Class) {
  llvm::StringMap<unsigned> FirstOfName;
  SmallVector<std::tuple<unsigned, int64_t, const FieldDecl *>> Ranked;
  for (const FieldDecl *Field : Class.fields()) {
    unsigned Index = Field->getFieldIndex();
    int64_t InPack = 0;
    if (const LambdaCapture *Captured = captureOf(*Field);
        Captured && Captured->capturesVariable()) {
      // Clang creates the variables of a pack in order.
      InPack = Captured->getCapturedVar()->getID();
      Index =
          FirstOfName.try_emplace(sourceNameOf(*Field), Index).first->second;
    }
    Ranked.emplace_back(Index, InPack, Field);
  }
  llvm::sort(Ranked);
  return llvm::map_to_vector(Ranked,
                             [](auto &Entry) { return std::get<2>(Entry); });
}

void CaptureLister::add(QualType Type, uint64_t Offset, bool MayShareTail,
                        StringRef Path) {
  const CXXRecordDecl *Class = Type->getAsCXXRecordDecl();
  if (holdsNoData(Type) || Type->isIncompleteArrayType())
    return;
  bool IsKernel = Context.hasSameUnqualifiedType(Type, K.Object) ||
                  Context.hasSameUnqualifiedType(Type, K.User);
  if (!Class || Class->isUnion() || Class->isDynamicClass() ||
      !(IsKernel || Types.of(Type).Closure)) {
    if (Type->isReferenceType())
      Type = Context.VoidPtrTy;
    CharUnits Size = MayShareTail
                         ? Context.getTypeInfoDataSizeInChars(Type).Width
                         : Context.getTypeSizeInChars(Type);
    emit(Offset, Size.getQuantity(), layoutOf(Type), Path);
    if (Described)
      Captures.back().Type = Described->add(Type);
    return;
  }

  forEachBase(*Class, [&](const CXXBaseSpecifier &Base, uint64_t BaseOffset) {
    add(Base.getType(), Offset + BaseOffset, /*MayShareTail=*/true, Path);
  });
  for (const FieldDecl *Field : fieldsInPackOrder(*Class)) {
    uint64_t FirstBit = Context.getFieldOffset(Field);
    std::string Inner = joinPath(Path, pathStepOf(*Field));
    if (!Field->isBitField()) {
      add(Field->getType(), Offset + FirstBit / 8,
          Field->isPotentiallyOverlapping(), Inner);
    } else if (!Field->isUnnamedBitField()) {
      uint64_t Width = Field->getBitWidthValue();
      emit(Offset + FirstBit / 8, llvm::divideCeil(FirstBit % 8 + Width, 8),
           (Digest() << FirstBit % 8 << Width).value(), Inner);
    }
  }
}

std::vector<Capture> scythe::listCaptures(const Kernel &K, TypeContents &Types,
                                          TypeLayoutTable *Layouts) {
  return CaptureLister(K, Types, Layouts).run();
}

std::optional<std::vector<uint32_t>>
scythe::matchCaptures(const Kernel &K, ArrayRef<Capture> Own,
                      ArrayRef<Capture> Reference, CompilationNames Names,
                      const Diagnoser &Report) {
  llvm::StringMap<const Capture *> Unmatched;
  for (const Capture &Mine : Own)
    Unmatched[Mine.Path] = &Mine;

  std::vector<uint32_t> Offsets;
  bool Differs = false;
  auto Complain = [&](Diag Id, StringRef Path, StringRef One, StringRef Other) {
    Report(K.location(), Id) << Path << One << Other;
    Report.advise(K.location(),
                  Id == Diag::CaptureOnOneSide
                      ? "name it in the capture list, so that no #if decides "
                        "whether it is captured"
                      : "its type and members must not depend on macros such "
                        "as __SYCL_DEVICE_ONLY__");
    Differs = true;
  };
  for (const Capture &Theirs : Reference) {
    const Capture *Mine = Unmatched.lookup(Theirs.Path);
    Unmatched.erase(Theirs.Path);
    if (!Mine)
      Complain(Diag::CaptureOnOneSide, Theirs.Path, Names.Reference, Names.Own);
    else if (Mine->Size != Theirs.Size || Mine->Layout != Theirs.Layout)
      Complain(Diag::CaptureLayoutDiffers, Theirs.Path, Names.Own,
               Names.Reference);
    else
      Offsets.push_back(Mine->Offset);
  }
  for (const Capture &Mine : Own)
    if (Unmatched.contains(Mine.Path))
      Complain(Diag::CaptureOnOneSide, Mine.Path, Names.Own, Names.Reference);
  if (Differs)
    return std::nullopt;
  return Offsets;
}
