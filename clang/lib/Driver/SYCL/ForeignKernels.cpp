//===- ForeignKernels.cpp - Kernels as another compiler sees them ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ForeignKernels.h"
#include "ForeignLayouts.h"
#include "clang/Frontend/SYCL/IntegrationHeader.h"
#include "clang/Sema/SYCL/SYCLConsumer.h"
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

} // namespace

/// The mangled class of a static member function, less its closing "E".
static StringRef classOf(StringRef Symbol, StringRef Class,
                         StringRef Function) {
  bool Matches = Symbol.starts_with(Class) && Symbol.consume_front("_Z") &&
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
  std::vector<KernelRecord *> Device;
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
    Expected<HostCaptures> Found =
        findCaptures(*Record, Kernel.Object, Kernel.User);
    if (!Found)
      return Found.takeError();
    Record->Captures = std::move(Found->Captures);
    const uint64_t Size = toUnsigned(Kernel.Object.find(DW_AT_byte_size), 0);
    Aliases.push_back(
        {Kernel.TypeName, bindingOf(*Record, Found->Offsets, Size)});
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
clang::scythe::bindForeignKernels(StringRef Object, KernelTable &Table) {
  auto Owner = object::ObjectFile::createObjectFile(Object);
  if (!Owner)
    return Owner.takeError();
  const object::ObjectFile &File = *Owner->getBinary();
  std::unique_ptr<DWARFContext> Debug = DWARFContext::create(File);
  auto Entries = findEntries(*Debug);

  std::map<std::string, Namesakes> Groups;
  StringMap<std::string> Prefixes;
  for (KernelRecord &Record : Table) {
    Groups[withoutNumbers(Record.TypeName)].Device.push_back(&Record);
    auto [Name, Prefix] = Record.NameQuery;
    Prefixes[StringRef(withoutNumbers(Name)).rsplit(" for ").second] = Prefix;
  }
  std::vector<KernelAlias> Aliases;
  for (const object::SymbolRef &Symbol : File.symbols()) {
    StringRef Name = expectedToOptional(Symbol.getName()).value_or("");
    if (StringRef Query = classOf(Name, KernelNamedSymbols, "5__key");
        !Query.empty()) {
      std::string TypeName = Query.str() + "E", Text = withoutNumbers(TypeName);
      StringRef Named = StringRef(Text).split('<').second.drop_back();
      if (auto Found = Prefixes.find(Named); Found != Prefixes.end())
        Aliases.push_back({TypeName, Found->second});
    }
    StringRef Class = classOf(Name, KernelEntrySymbols, "9__binding");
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
