//===- LateTeardown.cpp - Keeps a driver alive at exit --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The C library cannot reorder exit handlers, so the driver's own import of
/// __cxa_atexit is bound to a function that keeps them. No other library is
/// affected.
//===----------------------------------------------------------------------===//

#include "LateTeardown.h"
#include <atomic>
#include <cstdint>
#include <cstring>
#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace scythe::runtime {
namespace {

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

/// Whether the loader has made \p Address read-only after relocating it.
bool isProtected(std::uintptr_t Address) {
  return dl_iterate_phdr(
      [](dl_phdr_info *Library, std::size_t, void *Wanted) {
        const std::uintptr_t PageBytes = sysconf(_SC_PAGESIZE);
        for (unsigned I = 0; I < Library->dlpi_phnum; ++I) {
          const ElfW(Phdr) &Segment = Library->dlpi_phdr[I];
          const std::uintptr_t Start = Library->dlpi_addr + Segment.p_vaddr;
          const auto Slot = reinterpret_cast<std::uintptr_t>(Wanted);
          if (Segment.p_type == PT_GNU_RELRO && Slot >= (Start & -PageBytes) &&
              Slot < ((Start + Segment.p_memsz) & -PageBytes))
            return 1;
        }
        return 0;
      },
      reinterpret_cast<void *>(Address));
}

template <class Function> bool bind(std::uintptr_t Slot, Function *Target) {
  const std::uintptr_t PageBytes = sysconf(_SC_PAGESIZE);
  void *Page = reinterpret_cast<void *>(Slot & -PageBytes);
  const bool WasProtected = isProtected(Slot);
  if (WasProtected && mprotect(Page, PageBytes, PROT_READ | PROT_WRITE) != 0)
    return false;
  *reinterpret_cast<Function **>(Slot) = Target;
  if (WasProtected)
    mprotect(Page, PageBytes, PROT_READ);
  return true;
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
    if (std::strcmp(Names + Symbol.st_name, "__cxa_atexit") == 0)
      bind(Library.l_addr + Imports[I].r_offset, keep);
  }
}

void doNothing(void *) {}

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
  Dl_info Place;
  link_map *Library = nullptr;
  // The tables are usable only where the loader has relocated their addresses.
  if (!dladdr1(Symbol, &Place, reinterpret_cast<void **>(&Library),
               RTLD_DL_LINKMAP) ||
      dynamicEntry(*Library, DT_SYMTAB) < Library->l_addr)
    return;
  bindImports(*Library, DT_JMPREL, DT_PLTRELSZ);
  bindImports(*Library, DT_RELA, DT_RELASZ);
}

} // namespace scythe::runtime
