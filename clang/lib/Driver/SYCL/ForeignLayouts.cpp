//===- ForeignLayouts.cpp - Layouts of another compiler -------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// g++ and Clang disagree on a few layouts, such as whether a member goes in
/// the padding of a base, and a macro can make any type differ. So members are
/// compared at every depth.
//===----------------------------------------------------------------------===//

#include "ForeignLayouts.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/DebugInfo/DWARF/DWARFFormValue.h"

using namespace clang::scythe;
using namespace llvm;
using namespace llvm::dwarf;

/// Each part is a row of the integration header.
static constexpr size_t MaxCaptureParts = 4096;

namespace {

/// A member or a capture on the host.
struct HostPart {
  DWARFDie Type;
  uint64_t FirstBit = 0, BitFieldWidth = 0;
};

/// Lists captures under the paths that listCaptures() gives them.
class CaptureLister {
public:
  CaptureLister(DWARFDie Object, DWARFDie User) : Object(Object), User(User) {
    add({Object}, "");
  }

  StringMap<HostPart> Captures;

private:
  void add(const HostPart &Part, StringRef Path);

  DWARFDie Object, User;
  StringMap<unsigned> Uses;
};

class LayoutMatcher {
public:
  explicit LayoutMatcher(const KernelRecord &Record) : Record(Record) {}

  Error add(const Capture &Wanted, const HostPart &Host);
  /// Memory that a pointer leads to is not ours to rearrange.
  Error checkPointees();
  Error fail(const Twine &Path, const Twine &Problem) const {
    return createStringError(Record.File + ":" + Twine(Record.Line) +
                             ": the kernel captures '" + Path + "'" + Problem);
  }

  HostCaptures Result;

private:
  using Member = TypeLayout::Member;
  struct Pointee {
    unsigned Type;
    DWARFDie Host;
    std::string Capture;
  };

  bool agrees(unsigned Type, DWARFDie Host);
  bool compare(const TypeLayout &Device, DWARFDie Host);
  Error addParts(const Member &Device, const HostPart &Host, StringRef Path);
  Error addElements(const Member &Device, const HostPart &Host, StringRef Path);
  Error addMembers(const Member &Device, const HostPart &Host, StringRef Path);

  const KernelRecord &Record;
  std::string CurrentCapture;
  std::vector<Pointee> Pointees;
  DenseMap<std::pair<unsigned, uint64_t>, bool> Verdicts;
};

} // namespace

DWARFDie clang::scythe::typeOf(DWARFDie Entry) {
  do
    Entry = Entry.getAttributeValueAsReferencedDie(DW_AT_type);
  while (Entry && is_contained({DW_TAG_typedef, DW_TAG_const_type,
                                DW_TAG_volatile_type, DW_TAG_restrict_type},
                               Entry.getTag()));
  return Entry;
}

static bool isClass(DWARFDie Type) {
  return Type && is_contained({DW_TAG_structure_type, DW_TAG_class_type},
                              Type.getTag());
}

static SmallVector<DWARFDie> partsOf(DWARFDie Class) {
  return filter_to_vector(Class.children(), [](DWARFDie Child) {
    return Child.getTag() == DW_TAG_inheritance ||
           (Child.getTag() == DW_TAG_member && !Child.find(DW_AT_declaration));
  });
}

static bool isClosure(DWARFDie Class) {
  return !Class.getShortName() && any_of(Class.children(), [](DWARFDie Child) {
    StringRef Name = toStringRef(Child.find(DW_AT_name));
    return Name.starts_with("operator()") || Name.contains("<lambda");
  });
}

static DWARFDie elementOf(DWARFDie Type) {
  while (Type && Type.getTag() == DW_TAG_array_type &&
         !Type.find(DW_AT_GNU_vector))
    Type = typeOf(Type);
  return Type;
}

static bool holdsClosure(DWARFDie Type) {
  Type = elementOf(Type);
  return isClass(Type) &&
         (isClosure(Type) || any_of(partsOf(Type), [](DWARFDie Part) {
            return holdsClosure(typeOf(Part));
          }));
}

/// Gives the answer that the device compilation has for its own view of the
/// type.
static bool holdsNoData(DWARFDie Type) {
  return Type && (isClass(Type) || Type.getTag() == DW_TAG_union_type) &&
         !Type.find(DW_AT_declaration) &&
         all_of(partsOf(Type),
                [](DWARFDie Part) { return holdsNoData(typeOf(Part)); });
}

static StringRef pathStepOf(DWARFDie Part, bool InClosure) {
  StringRef Name = toStringRef(Part.find(DW_AT_name));
  if (!InClosure)
    return Name.starts_with("__") || Name.starts_with("_M_") ? "" : Name;
  Name.consume_front("__");
  Name.consume_back("#0");
  return Name == "this" ? "(*this)" : Name;
}

static HostPart partOf(DWARFDie Entry, uint64_t OuterBit) {
  return {typeOf(Entry),
          OuterBit + toUnsigned(Entry.find(DW_AT_data_member_location), 0) * 8 +
              toUnsigned(Entry.find(DW_AT_data_bit_offset), 0),
          toUnsigned(Entry.find(DW_AT_bit_size), 0)};
}

void CaptureLister::add(const HostPart &Part, StringRef Path) {
  DWARFDie Type = Part.Type;
  if (holdsNoData(Type))
    return;
  if (!isClass(Type) ||
      !(Type == Object || Type == User || holdsClosure(Type))) {
    unsigned Earlier = Uses[Path]++;
    Captures[Earlier ? (Path + "#" + Twine(Earlier)).str() : Path.str()] = Part;
    return;
  }
  bool InClosure = isClosure(Type);
  for (DWARFDie Entry : partsOf(Type))
    add(partOf(Entry, Part.FirstBit),
        joinPath(Path, pathStepOf(Entry, InClosure)));
}

/// One for each member of \p Device; it has no type if the host lacks it.
static std::vector<HostPart> counterpartsOf(const TypeLayout &Device,
                                            DWARFDie Host, uint64_t OuterBit) {
  StringMap<SmallVector<HostPart, 1>> Namesakes;
  const bool InClosure = isClosure(Host);
  const SmallVector<DWARFDie> Entries = partsOf(Host);
  for (DWARFDie Entry : reverse(Entries)) {
    StringRef Name = Entry.getTag() == DW_TAG_inheritance ? TypeLayout::BaseName
                     : InClosure ? pathStepOf(Entry, InClosure)
                                 : toStringRef(Entry.find(DW_AT_name));
    if (!holdsNoData(typeOf(Entry)))
      Namesakes[Name].push_back(partOf(Entry, OuterBit));
  }
  std::vector<HostPart> Parts;
  for (const TypeLayout::Member &Member : Device.Members) {
    auto &Left = Namesakes[Member.Name == "this" ? "(*this)" : Member.Name];
    Parts.push_back(Left.empty() ? HostPart() : Left.pop_back_val());
  }
  return Parts;
}

static DWARFDie firstTypeArgumentOf(DWARFDie Class) {
  for (DWARFDie Child : Class.children())
    if (Child.getTag() == DW_TAG_template_type_parameter)
      return typeOf(Child);
  return {};
}

static uint64_t sizeOf(DWARFDie Type) {
  return Type.getTypeSize(sizeof(void *)).value_or(0);
}

bool LayoutMatcher::compare(const TypeLayout &Device, DWARFDie Host) {
  // A size of zero is that of a type which g++ does not describe in full.
  bool IsSame = is_contained({uint64_t(0), Device.Size}, sizeOf(Host));
  const bool IsReal = toUnsigned(Host.find(DW_AT_encoding), 0) == DW_ATE_float;
  switch (Device.Kind) {
  case TypeLayout::Integer:
  case TypeLayout::Real:
    return IsSame && IsReal == (Device.Kind == TypeLayout::Real);
  case TypeLayout::Opaque:
  case TypeLayout::Pointer:
    Pointees.push_back(
        {Device.Element,
         isClass(Host) ? firstTypeArgumentOf(Host) : typeOf(Host),
         CurrentCapture});
    return IsSame;
  case TypeLayout::Array:
    return agrees(Device.Element, elementOf(Host)) && IsSame;
  case TypeLayout::Class:
  case TypeLayout::Union:
    for (auto [Own, Theirs] :
         zip_equal(Device.Members, counterpartsOf(Device, Host, 0)))
      IsSame &= Theirs.Type && Own.FirstBit == Theirs.FirstBit &&
                Theirs.BitFieldWidth == (Own.IsBitField ? Own.Bits : 0) &&
                agrees(Own.Type, Theirs.Type);
    return IsSame;
  }
  llvm_unreachable("unknown kind of layout");
}

bool LayoutMatcher::agrees(unsigned Type, DWARFDie Host) {
  if (!Type || !Host || Host.find(DW_AT_declaration))
    return true;
  const std::pair Key(Type, Host.getOffset());
  if (auto Known = Verdicts.find(Key); Known != Verdicts.end())
    return Known->second;
  const bool Verdict = compare(Record.Layouts[Type], Host);
  return Verdicts[Key] = Verdict;
}

Error LayoutMatcher::addElements(const Member &Device, const HostPart &Host,
                                 StringRef Path) {
  const TypeLayout &Array = Record.Layouts[Device.Type];
  const DWARFDie Element = elementOf(Host.Type);
  const uint64_t Stride = Record.Layouts[Array.Element].Size,
                 HostStride = sizeOf(Element);
  if (Array.Size * HostStride != sizeOf(Host.Type) * Stride)
    return fail(Path,
                " on the device, but the host compiler gives it another size");
  for (uint64_t I = 0; I * Stride < Array.Size; ++I)
    if (Error Problem = addParts({"", Device.FirstBit + I * Stride * 8,
                                  Stride * 8, false, Array.Element},
                                 {Element, Host.FirstBit + I * HostStride * 8},
                                 (Path + "[" + Twine(I) + "]").str()))
      return Problem;
  return Error::success();
}

Error LayoutMatcher::addMembers(const Member &Device, const HostPart &Host,
                                StringRef Path) {
  const TypeLayout &Class = Record.Layouts[Device.Type];
  for (auto [Own, Theirs] : zip_equal(
           Class.Members, counterpartsOf(Class, Host.Type, Host.FirstBit))) {
    Member Placed = Own;
    Placed.FirstBit += Device.FirstBit;
    const StringRef Step =
        Own.Name == TypeLayout::BaseName ? StringRef() : Own.Name;
    if (Error Problem = addParts(Placed, Theirs, joinPath(Path, Step)))
      return Problem;
  }
  return Error::success();
}

Error LayoutMatcher::addParts(const Member &Device, const HostPart &Host,
                              StringRef Path) {
  if (!Host.Type)
    return fail(Path,
                " on the device, but the host compiler sees no such member");
  if (Result.Captures.size() > Record.Captures.size() + MaxCaptureParts)
    return fail(CurrentCapture,
                ", of which the host compiler keeps more than " +
                    Twine(MaxCaptureParts) + " members elsewhere");
  if (agrees(Device.Type, Host.Type) &&
      Device.FirstBit % 8 == Host.FirstBit % 8 &&
      Host.BitFieldWidth == (Device.IsBitField ? Device.Bits : 0)) {
    Result.Captures.push_back(
        {uint32_t(Device.FirstBit / 8),
         uint32_t(divideCeil(Device.FirstBit % 8 + Device.Bits, 8)), 0,
         Path.str()});
    Result.Offsets.push_back(Host.FirstBit / 8);
    return Error::success();
  }
  const TypeLayout &Layout = Record.Layouts[Device.Type];
  if (Layout.Kind == TypeLayout::Array)
    return addElements(Device, Host, Path);
  if (Layout.Kind == TypeLayout::Class)
    return addMembers(Device, Host, Path);
  return fail(Path,
              Twine(" on the device, but the host compiler gives it another ") +
                  (Layout.Size && Layout.Size != sizeOf(Host.Type) ? "size"
                                                                   : "layout"));
}

Error LayoutMatcher::add(const Capture &Wanted, const HostPart &Host) {
  CurrentCapture = Wanted.Path;
  if (!agrees(Wanted.Type, Host.Type))
    return addParts({"", uint64_t(Wanted.Offset) * 8, uint64_t(Wanted.Size) * 8,
                     false, Wanted.Type},
                    Host, Wanted.Path);
  Result.Captures.push_back(Wanted);
  Result.Offsets.push_back(Host.FirstBit / 8);
  return Error::success();
}

Error LayoutMatcher::checkPointees() {
  while (!Pointees.empty()) {
    const Pointee Next = std::move(Pointees.back());
    Pointees.pop_back();
    CurrentCapture = Next.Capture;
    if (!agrees(Next.Type, Next.Host))
      return fail(
          Next.Capture,
          ", which leads to '" + Record.Layouts[Next.Type].Name +
              "', but the host compiler gives that type another layout; make "
              "it the same in both, or leave out '-fsycl-host-compiler'");
  }
  return Error::success();
}

Expected<HostCaptures> clang::scythe::findCaptures(const KernelRecord &Record,
                                                   DWARFDie Object,
                                                   DWARFDie User) {
  const CaptureLister Host(Object, User);
  LayoutMatcher Matcher(Record);
  for (const Capture &Wanted : Record.Captures) {
    auto Found = Host.Captures.find(Wanted.Path);
    if (Found == Host.Captures.end())
      return Matcher.fail(Wanted.Path, " on the device, but not with the host "
                                       "compiler; name it in the capture list");
    if (Error Problem = Matcher.add(Wanted, Found->second))
      return Problem;
  }
  if (Error Problem = Matcher.checkPointees())
    return Problem;
  return std::move(Matcher.Result);
}
