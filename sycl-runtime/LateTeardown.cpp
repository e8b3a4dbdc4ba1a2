//===- LateTeardown.cpp - Keeps a driver alive at exit --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The C library cannot reorder exit handlers, so the driver's own import of
/// __cxa_atexit is bound to a function that keeps them. No other library is
/// affected. A library's constructors run before its imports can be changed, so
/// while it loads, the C library's symbol for that function is diverted too.
//===----------------------------------------------------------------------===//

#include "LateTeardown.h"
#include <atomic>
#include <cstdint>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <set>
#include <sys/mman.h>
#include <unistd.h>

namespace scythe::runtime {
namespace {

constexpr char AtExitName[] = "__cxa_atexit";

struct Handler {
  void (*Function)(void *);
  void *Argument;
  Handler *Earlier;
};

std::atomic<Handler *> Latest{nullptr};

int keep(void (*Function)(void *), void *Argument, void * /*Library*/) {
  auto *New = new Handler{Function, Argument, Latest};
  while (!Latest.compare_exchange_weak(New->Earlier, New))
    ;
  return 0;
}

// The loader calls this after the program's handlers and static destructors.
__attribute__((destructor)) void runKeptHandlers() {
  for (Handler *Next = Latest.exchange(nullptr); Next;) {
    const Handler Current = *Next;
    delete Next;
    Current.Function(Current.Argument);
    Next = Current.Earlier;
  }
}

ElfW(Xword) dynamicEntry(const link_map &Library, ElfW(Sxword) Tag) {
  for (const ElfW(Dyn) *Entry = Library.l_ld; Entry->d_tag != DT_NULL; ++Entry)
    if (Entry->d_tag == Tag)
      return Entry->d_un.d_val;
  return 0;
}

// NOLINTBEGIN(performance-no-int-to-ptr): the loader's tables hold addresses.

/// What the loader has allowed for the page that holds \p Address.
int protectionOf(std::uintptr_t Address) {
  struct Query {
    std::uintptr_t Address;
    int Protection;
  } Answer = {Address, PROT_NONE};
  dl_iterate_phdr(
      [](dl_phdr_info *Library, std::size_t, void *Data) {
        auto &[Slot, Protection] = *static_cast<Query *>(Data);
        const std::uintptr_t PageBytes = sysconf(_SC_PAGESIZE);
        for (unsigned I = 0; I < Library->dlpi_phnum; ++I) {
          const ElfW(Phdr) &Segment = Library->dlpi_phdr[I];
          const std::uintptr_t Start = Library->dlpi_addr + Segment.p_vaddr;
          const std::uintptr_t End = Start + Segment.p_memsz;
          if (Segment.p_type == PT_GNU_RELRO && Slot >= (Start & -PageBytes) &&
              Slot < (End & -PageBytes)) {
            Protection = PROT_READ;
            break;
          }
          if (Segment.p_type == PT_LOAD && Slot >= Start && Slot < End)
            Protection = PROT_READ | (Segment.p_flags & PF_W ? PROT_WRITE : 0) |
                         (Segment.p_flags & PF_X ? PROT_EXEC : 0);
        }
        return Protection;
      },
      &Answer);
  return Answer.Protection;
}

bool overwrite(std::uintptr_t Slot, std::uintptr_t Value) {
  const std::uintptr_t PageBytes = sysconf(_SC_PAGESIZE);
  void *Page = reinterpret_cast<void *>(Slot & -PageBytes);
  const int Protection = protectionOf(Slot);
  const bool IsProtected = !(Protection & PROT_WRITE);
  if (Protection == PROT_NONE ||
      (IsProtected && mprotect(Page, PageBytes, Protection | PROT_WRITE) != 0))
    return false;
  *reinterpret_cast<std::uintptr_t *>(Slot) = Value;
  if (IsProtected)
    mprotect(Page, PageBytes, Protection);
  return true;
}

template <class Function> bool bind(std::uintptr_t Slot, Function *Target) {
  return overwrite(Slot, reinterpret_cast<std::uintptr_t>(Target));
}

/// Null unless the loader has relocated the addresses of the library's tables.
link_map *libraryOf(const void *Address) {
  Dl_info Place;
  link_map *Library = nullptr;
  if (!dladdr1(Address, &Place, reinterpret_cast<void **>(&Library),
               RTLD_DL_LINKMAP) ||
      dynamicEntry(*Library, DT_SYMTAB) < Library->l_addr)
    return nullptr;
  return Library;
}

void bindImports(const link_map &Library, ElfW(Sxword) Table,
                 ElfW(Sxword) Size) {
  const auto *Symbols =
      reinterpret_cast<const ElfW(Sym) *>(dynamicEntry(Library, DT_SYMTAB));
  const auto *Names =
      reinterpret_cast<const char *>(dynamicEntry(Library, DT_STRTAB));
  const auto *Imports =
      reinterpret_cast<const ElfW(Rela) *>(dynamicEntry(Library, Table));
  const std::size_t Count = dynamicEntry(Library, Size) / sizeof(*Imports);
  for (std::size_t I = 0; I < Count; ++I) {
    const ElfW(Sym) &Symbol = Symbols[ELF64_R_SYM(Imports[I].r_info)];
    if (std::strcmp(Names + Symbol.st_name, AtExitName) == 0)
      bind(Library.l_addr + Imports[I].r_offset, keep);
  }
}

void doNothing(void *) {}

decltype(keep) *RealAtExit = nullptr;
/// The base addresses of the libraries that were there before this thread began
/// to load a driver.
thread_local const std::set<ElfW(Addr)> *OlderLibraries = nullptr;

/// Any library may get bound to this, so it passes on all but the driver's.
int keepIfOfDriver(void (*Function)(void *), void *Argument, void *Handle) {
  const link_map *Library = OlderLibraries ? libraryOf(Handle) : nullptr;
  if (!Library || OlderLibraries->count(Library->l_addr))
    return RealAtExit(Function, Argument, Handle);
  // A kept handler would outlive a library that the driver closes.
  dlopen(Library->l_name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
  postponeExitHandlers(Handle);
  return keep(Function, Argument, Handle);
}

/// While it lives, the loader resolves __cxa_atexit to keepIfOfDriver.
class Diversion {
public:
  Diversion() {
    dl_iterate_phdr(
        [](dl_phdr_info *Library, std::size_t, void *Self) {
          static_cast<Diversion *>(Self)->Older.insert(Library->dlpi_addr);
          return 0;
        },
        this);
    void *Real = dlsym(RTLD_DEFAULT, AtExitName);
    const link_map *Home = libraryOf(Real);
    if (!Home)
      return;
    const auto *Symbol =
        reinterpret_cast<const ElfW(Sym) *>(dynamicEntry(*Home, DT_SYMTAB));
    const auto *Names =
        reinterpret_cast<const char *>(dynamicEntry(*Home, DT_STRTAB));
    // The table has no length, but dlsym has found the name in it.
    while (std::strcmp(Names + Symbol->st_name, AtExitName) != 0)
      ++Symbol;
    RealAtExit = reinterpret_cast<decltype(keep) *>(Real);
    Slot = reinterpret_cast<std::uintptr_t>(&Symbol->st_value);
    Original = Symbol->st_value;
    OlderLibraries = &Older;
    overwrite(Slot,
              reinterpret_cast<std::uintptr_t>(keepIfOfDriver) - Home->l_addr);
  }
  Diversion(const Diversion &) = delete;
  ~Diversion() {
    OlderLibraries = nullptr;
    if (Slot)
      overwrite(Slot, Original);
  }

private:
  std::set<ElfW(Addr)> Older;
  std::uintptr_t Slot = 0, Original = 0;
};

// NOLINTEND(performance-no-int-to-ptr)

} // namespace

void dropPostponedExitHandlers() { Latest = nullptr; }

void postponeDestructors(const link_map &Library) {
  using Destructor = void (*)(void *);
  const std::uintptr_t First =
      Library.l_addr + dynamicEntry(Library, DT_FINI_ARRAY);
  const std::uintptr_t End = First + dynamicEntry(Library, DT_FINI_ARRAYSZ);
  for (std::uintptr_t Slot = First; Slot < End; Slot += sizeof(Destructor))
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    if (const Destructor Own = *reinterpret_cast<Destructor *>(Slot);
        bind(Slot, doNothing))
      keep(Own, nullptr, nullptr);
}

void postponeExitHandlers(const void *Symbol) {
  const link_map *Library = libraryOf(Symbol);
  if (!Library)
    return;
  bindImports(*Library, DT_JMPREL, DT_PLTRELSZ);
  bindImports(*Library, DT_RELA, DT_RELASZ);
}

void postponeExitHandlersOfLoaded(const std::function<void()> &Load) {
  const Diversion Active;
  Load();
}

} // namespace scythe::runtime
