//===- ForeignKernels.cpp - Kernels as another compiler sees them ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ForeignKernels.h"
#include "clang/Sema/SYCL/ASTQueries.h"
#include "clang/Sema/SYCL/SemaSYCL.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/DebugInfo/DWARF/DWARFContext.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/Object/ObjectFile.h"
#include <map>

using namespace clang::scythe;
using namespace llvm;
using namespace llvm::dwarf;

namespace {

/// An instance of __kernel_entry.
struct ForeignKernel {
  std::string TypeName;
  DWARFDie User, Object;
};

struct Member {
  uint64_t Offset;
  std::optional<uint64_t> Size; ///< Only where it must be the device's.
};

/// Lists captures under the paths that listCaptures() gives them.
class MemberLister {
public:
  explicit MemberLister(const ForeignKernel &Kernel) : Kernel(Kernel) {
    add(Kernel.Object, 0, "", /*IsCapture=*/false);
  }

  StringMap<Member> Members;

private:
  void add(DWARFDie Type, uint64_t Offset, StringRef Path, bool IsCapture);

  const ForeignKernel &Kernel;
  StringMap<unsigned> Uses;
};

} // namespace

static DWARFDie typeOf(DWARFDie Entry) {
  do
    Entry = Entry.getAttributeValueAsReferencedDie(DW_AT_type);
  while (Entry &&
         is_contained({DW_TAG_typedef, DW_TAG_const_type, DW_TAG_volatile_type},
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

static bool holdsClosure(DWARFDie Type) {
  while (Type && Type.getTag() == DW_TAG_array_type)
    Type = typeOf(Type);
  return isClass(Type) &&
         (isClosure(Type) || any_of(partsOf(Type), [](DWARFDie Part) {
            return holdsClosure(typeOf(Part));
          }));
}

static bool isEmpty(DWARFDie Type) {
  return isClass(Type) && !Type.find(DW_AT_declaration) &&
         all_of(partsOf(Type), [](DWARFDie Part) {
           return Part.getTag() == DW_TAG_inheritance && isEmpty(typeOf(Part));
         });
}

static StringRef pathStepOf(DWARFDie Part, bool InClosure) {
  StringRef Name = toStringRef(Part.find(DW_AT_name));
  if (!InClosure)
    return Name.starts_with("__") || Name.starts_with("_M_") ? "" : Name;
  Name.consume_front("__");
  Name.consume_back("#0");
  return Name == "this" ? "(*this)" : Name;
}

void MemberLister::add(DWARFDie Type, uint64_t Offset, StringRef Path,
                       bool IsCapture) {
  if (isEmpty(Type))
    return;
  if (!isClass(Type) ||
      !(Type == Kernel.Object || Type == Kernel.User || holdsClosure(Type))) {
    unsigned Earlier = Uses[Path]++;
    Members[Earlier ? (Path + "#" + Twine(Earlier)).str() : Path.str()] = {
        Offset, IsCapture ? Type.getTypeSize(sizeof(void *)) : std::nullopt};
    return;
  }
  bool InClosure = isClosure(Type);
  for (DWARFDie Part : partsOf(Type))
    add(typeOf(Part),
        Offset + toUnsigned(Part.find(DW_AT_data_member_location), 0) +
            toUnsigned(Part.find(DW_AT_data_bit_offset), 0) / 8,
        joinPath(Path, pathStepOf(Part, InClosure)), InClosure);
}

static Expected<std::string> bind(const ForeignKernel &Kernel,
                                  const KernelRecord &Record) {
  MemberLister Host(Kernel);
  std::vector<uint32_t> Offsets;
  for (const Capture &Wanted : Record.Captures) {
    auto Found = Host.Members.find(Wanted.Path);
    bool IsAbsent = Found == Host.Members.end();
    if (IsAbsent || Found->second.Size.value_or(Wanted.Size) != Wanted.Size)
      return createStringError(
          Record.File + ":" + Twine(Record.Line) + ": the kernel captures '" +
          Wanted.Path + "' on the device, but " +
          (IsAbsent ? "not with the host compiler; name it in the capture list"
                    : "the host compiler gives it another size"));
    Offsets.push_back(Found->second.Offset);
  }
  return bindingOf(Record, Offsets,
                   toUnsigned(Kernel.Object.find(DW_AT_byte_size), 0));
}

/// The mangled class of a static member function, less its closing "E".
static StringRef classOf(StringRef Symbol, StringRef Class,
                         StringRef Function) {
  bool Matches = Symbol.consume_front("_Z") &&
                 Symbol.starts_with(("N8__scythe" + Class).str()) &&
                 Symbol.consume_back((Function + "Ev").str());
  return Matches ? Symbol : "";
}

/// Compilers number lambdas differently, but in the same order.
static std::string withoutNumbers(StringRef TypeName) {
  std::string Text = demangle(("_ZTS" + TypeName).str());
  for (StringRef Numbered : {"'lambda", "'unnamed"})
    for (size_t At = 0; (At = Text.find(Numbered, At)) != std::string::npos;) {
      At += Numbered.size();
      Text.erase(At, Text.find('\'', At) - At);
    }
  return Text;
}

static bool isNumberedBefore(StringRef A, StringRef B) {
  // A quote sorts before a digit, as the first lambda has no number.
  int Order = StringRef(demangle(("_ZTS" + A).str()))
                  .compare_numeric(demangle(("_ZTS" + B).str()));
  return Order ? Order < 0 : A.compare_numeric(B) < 0;
}

namespace {
struct Namesakes {
  std::vector<const KernelRecord *> Device;
  std::vector<ForeignKernel> Host;
};
} // namespace

static Error bindAll(Namesakes &Group, std::vector<KernelAlias> &Aliases) {
  sort(Group.Device, [](const auto *A, const auto *B) {
    return isNumberedBefore(A->TypeName, B->TypeName);
  });
  sort(Group.Host, [](const auto &A, const auto &B) {
    return isNumberedBefore(A.TypeName, B.TypeName);
  });
  for (auto [Record, Kernel] : zip_equal(Group.Device, Group.Host)) {
    Expected<std::string> Binding = bind(Kernel, *Record);
    if (!Binding)
      return Binding.takeError();
    Aliases.push_back({Kernel.TypeName, *Binding});
  }
  return Error::success();
}

/// The class of each __binding, by where the function's code starts. Debug
/// information has no symbol for a function that is local to its file.
static std::map<std::pair<uint64_t, uint64_t>, DWARFDie>
findEntries(DWARFContext &Debug) {
  std::map<std::pair<uint64_t, uint64_t>, DWARFDie> Entries;
  for (const auto &Unit : Debug.compile_units())
    for (const DWARFDebugInfoEntry &Raw : Unit->dies()) {
      DWARFDie Function(Unit.get(), &Raw);
      uint64_t Start, End, Section;
      if (!Function.isSubprogramDIE() ||
          !Function.getLowAndHighPC(Start, End, Section))
        continue;
      DWARFDie Declared =
          Function.getAttributeValueAsReferencedDie(DW_AT_specification);
      Entries[{Section, Start}] = (Declared ? Declared : Function).getParent();
    }
  return Entries;
}

static ForeignKernel describe(StringRef TypeName, DWARFDie Entry) {
  ForeignKernel Kernel = {TypeName.str() + "E", {}, {}};
  if (!Entry)
    return Kernel;
  for (DWARFDie Child : Entry.children()) {
    StringRef Name = toStringRef(Child.find(DW_AT_name));
    if (Name == "_User" || Name == "_Object")
      (Name == "_User" ? Kernel.User : Kernel.Object) = typeOf(Child);
  }
  return Kernel;
}

Expected<std::vector<KernelAlias>>
clang::scythe::bindForeignKernels(StringRef Object, const KernelTable &Table) {
  auto Owner = object::ObjectFile::createObjectFile(Object);
  if (!Owner)
    return Owner.takeError();
  const object::ObjectFile &File = *Owner->getBinary();
  std::unique_ptr<DWARFContext> Debug = DWARFContext::create(File);
  auto Entries = findEntries(*Debug);

  std::map<std::string, Namesakes> Groups;
  StringMap<std::string> Prefixes;
  for (const KernelRecord &Record : Table) {
    Groups[withoutNumbers(Record.TypeName)].Device.push_back(&Record);
    auto [Name, Prefix] = Record.NameQuery;
    Prefixes[StringRef(withoutNumbers(Name)).rsplit(" for ").second] = Prefix;
  }
  std::vector<KernelAlias> Aliases;
  for (const object::SymbolRef &Symbol : File.symbols()) {
    StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
    if (StringRef Query = classOf(Name, "14__kernel_named", "5__key");
        !Query.empty()) {
      std::string TypeName = Query.str() + "E", Text = withoutNumbers(TypeName);
      StringRef Named = StringRef(Text).split('<').second.drop_back();
      if (auto Found = Prefixes.find(Named); Found != Prefixes.end())
        Aliases.push_back({TypeName, Found->second});
    }
    StringRef Class = classOf(Name, "14__kernel_entry", "9__binding");
    if (Class.empty())
      continue;
    ForeignKernel Kernel =
        describe(Class, Entries[{cantFail(Symbol.getSection())->getIndex(),
                                 cantFail(Symbol.getValue())}]);
    if (!Kernel.Object)
      return createStringError("the host compiler's debug information does not "
                               "describe the kernels; use g++");
    Groups[withoutNumbers(Kernel.TypeName)].Host.push_back(Kernel);
  }

  // Compilers may spell a template's signature differently. That leaves no
  // doubt as long as it concerns one kernel only.
  Namesakes Rest;
  for (auto &[Name, Group] : Groups) {
    if (Group.Device.size() != Group.Host.size()) {
      append_range(Rest.Device, Group.Device);
      append_range(Rest.Host, Group.Host);
    } else if (Error Problem = bindAll(Group, Aliases)) {
      return Problem;
    }
  }
  if (Rest.Host.size() == 1 && Rest.Device.size() == 1) {
    if (Error Problem = bindAll(Rest, Aliases))
      return Problem;
  } else if (!Rest.Host.empty()) {
    return createStringError(
        "cannot tell which of the host compiler's kernels is " +
        (Rest.Device.empty() ? "not launched on the device"
                             : "the one at " + Rest.Device.front()->File + ":" +
                                   utostr(Rest.Device.front()->Line)) +
        "; no launch may depend on __SYCL_DEVICE_ONLY__, and a named functor "
        "can always be told apart");
  }
  return Aliases;
}
