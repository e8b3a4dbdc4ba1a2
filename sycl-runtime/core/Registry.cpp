//===- Registry.cpp - The kernels of the program --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Registry.h"
#include "DeviceGlobals.h"
#include "HostThreads.h"
#include "ImageChoice.h"
#include "Loading.h"
#include "StreamPool.h"
#include <set>
#include <thread>

namespace scythe::runtime {

namespace {
struct Registry {
  std::mutex Lock;
  std::vector<__scythe::__module *> Tables;
  std::atomic<std::uint64_t> Registrations = 0;
};
} // namespace

static ImageList imagesOf(const __scythe::__module &Table) {
  if (!Table.__images)
    return {nullptr, 0};
  return {Table.__images->__bytes, Table.__images->__size};
}

SourceFile::SourceFile(const __scythe::__module &Table)
    : Table(Table), Images(imagesOf(Table)) {
  for (const Symbol &Kernel : symbols(SymbolKind::__kernel))
    Entries.push_back(static_cast<const KernelEntry *>(Kernel.__details));
  std::sort(Entries.begin(), Entries.end(), [](const auto *A, const auto *B) {
    return std::strcmp(A->__key, B->__key) < 0;
  });
  Ids.resize(Entries.size());
}

static Array<Symbol> symbolsOf(const __scythe::__module &Table,
                               SymbolKind Kind) {
  const Symbol *End = Table.__symbols + Table.__symbol_count;
  const Symbol *First = std::partition_point(
      Table.__symbols, End, [&](const Symbol &S) { return S.__kind < Kind; });
  End = std::partition_point(First, End,
                             [&](const Symbol &S) { return S.__kind == Kind; });
  return {First, static_cast<std::size_t>(End - First)};
}

Array<Symbol> SourceFile::symbols(SymbolKind Kind) const {
  return symbolsOf(Table, Kind);
}

const Symbol *SourceFile::findSymbol(SymbolKind Kind,
                                     std::uint64_t Digest) const {
  const Array<Symbol> All = symbols(Kind);
  const Symbol *Found =
      std::partition_point(All.begin(), All.end(), [&](const Symbol &S) {
        return S.__digest < Digest;
      });
  return Found != All.end() && Found->__digest == Digest ? Found : nullptr;
}

std::string_view SourceFile::resolveAlias(const char *Text) const {
  // g++ starts the name of a type with internal linkage with a star.
  const std::string_view Name = Text + (*Text == '*');
  const Symbol *Alias = findSymbol(SymbolKind::__alias,
                                   image::checksum(Name.data(), Name.size()));
  return Alias ? static_cast<const char *>(Alias->__details) : Text;
}

std::size_t SourceFile::lowerBound(std::string_view Key) const {
  return std::partition_point(
             Entries.begin(), Entries.end(),
             [&](const KernelEntry *Entry) { return Entry->__key < Key; }) -
         Entries.begin();
}

KernelIdImpl &SourceFile::idAt(std::size_t Index) {
  if (!Ids[Index])
    Ids[Index] = Ref<KernelIdImpl>::make(*this, *Entries[Index]);
  return *Ids[Index];
}

const Binding &SourceFile::bind(const char *Text) {
  const std::string_view Spelling = resolveAlias(Text);
  const std::string_view Key = Spelling.substr(0, Spelling.find(':'));
  const std::size_t Index = lowerBound(Key);
  const KernelEntry *Entry = Index < Entries.size() ? Entries[Index] : nullptr;
  std::vector<std::uint32_t> Offsets;
  for (std::size_t At = Key.size(); At < Spelling.size();
       At = Spelling.find(',', At + 1))
    Offsets.push_back(std::strtoul(Spelling.data() + At + 1, nullptr, 10));
  if (!Entry || Entry->__key != Key ||
      (!Offsets.empty() && Offsets.size() != Entry->__capture_count))
    raise(
        errc::kernel,
        "a kernel is missing from the integration header of its source "
        "file, so the host and device compilations saw different code; do not "
        "hide a launch behind __SYCL_DEVICE_ONLY__, and rebuild the file");
  const std::lock_guard Guard(Lock);
  return Bindings.emplace_back(Binding{idAt(Index), std::move(Offsets)});
}

KernelIdImpl *SourceFile::findByPrefix(const char *Text) {
  const std::string_view Prefix = resolveAlias(Text);
  const std::size_t Index = lowerBound(Prefix);
  if (Index == Entries.size() ||
      std::string_view(Entries[Index]->__key).substr(0, Prefix.size()) !=
          Prefix)
    return nullptr;
  const std::lock_guard Guard(Lock);
  return &idAt(Index);
}

std::vector<KernelIdImpl *> SourceFile::kernels() {
  const std::lock_guard Guard(Lock);
  std::vector<KernelIdImpl *> All;
  for (std::size_t Index = 0; Index < Entries.size(); ++Index)
    All.push_back(&idAt(Index));
  return All;
}

bool SourceFile::hasLoadedKernels() {
  const std::lock_guard Guard(Lock);
  return !LoadedKernels.empty();
}

Program &SourceFile::programOf(const Image &Code, DeviceImpl &Device) {
  std::unique_ptr<Program> &Whole = Programs[{&Device, &Code}];
  if (!Whole)
    Whole = loadProgram(Device.use(), Code, Table.__images->__cpu_entries);
  return *Whole;
}

void SourceFile::loadAhead(DeviceImpl &Device, std::size_t &Budget) {
  const auto [Best, BestFit] =
      findBestImage(Images, *Device.Driver,
                    [](const Image &, const ImageFit &) { return true; });
  // The driver's fixed cost for each image, as bytes that take as long to load.
  constexpr std::size_t Overhead = 128 << 10;
  if (!Best || BestFit.NeedsBuild || Best->header().Size + Overhead > Budget ||
      !isIntact(*Best))
    return;
  Budget -= Best->header().Size + Overhead;
  const std::lock_guard Guard(Lock);
  try {
    programOf(*Best, Device);
  } catch (const Error &) {
    Budget = 0;
  }
}

bool SourceFile::isIntact(const Image &Code) const {
  const std::lock_guard Guard(CheckLock);
  const auto [Found, IsNew] = Checked.try_emplace(&Code);
  if (IsNew)
    Found->second = Code.isIntact();
  return Found->second;
}

std::string KernelIdImpl::describe() const {
  return std::string("the kernel at ") + Entry.__file + ":" +
         std::to_string(Entry.__line);
}

static bool haveSameLayout(const KernelEntry &A, const KernelEntry &B) {
  return A.__object_size == B.__object_size &&
         std::equal(A.__captures, A.__captures + A.__capture_count,
                    B.__captures, B.__captures + B.__capture_count,
                    [](const auto &X, const auto &Y) {
                      return X.__offset == Y.__offset &&
                             X.__layout == Y.__layout &&
                             std::strcmp(X.__path, Y.__path) == 0;
                    });
}

/// The linker keeps one copy of the templates that launch a kernel, so a launch
/// may come with another file's table, and that file may have other targets.
KernelIdImpl *KernelIdImpl::copyThatSuits(const DeviceImpl &Device) {
  if (chooseImage(*this, Device).Obstacle.empty())
    return this;
  for (SourceFile *Other : registeredFiles())
    if (KernelIdImpl *Copy = Other->findByPrefix(Entry.__key);
        Copy && isSameAs(*Copy) && haveSameLayout(Entry, Copy->Entry) &&
        chooseImage(*Copy, Device).Obstacle.empty())
      return Copy;
  return nullptr;
}

const LoadedKernel &KernelIdImpl::load(DeviceImpl &Device) {
  // Not remembered here, since the other file may be unloaded.
  if (KernelIdImpl *Copy = copyThatSuits(Device); Copy && Copy != this)
    return Copy->on(Device);
  const std::lock_guard Guard(File.Lock);
  for (const LoadedKernel *Each = Loaded; Each; Each = Each->Next)
    if (&Each->Device == &Device)
      return *Each;

  const std::string Subject =
      describe() + " cannot run on " + Device.describe();
  const ImageChoice Choice = chooseImage(*this, Device);
  if (!Choice.Obstacle.empty())
    raise(errc::kernel_not_supported, Subject + ": " + Choice.Obstacle);
  LoadedKernel Result{*this, Device, *Choice.Source, nullptr};
  try {
    Program &Whole = File.programOf(*Choice.Source, Device);
    Result.Code = loadKernel(Whole, Result.Source, Entry, *Choice.Compiled);
    Result.Forms =
        Specializer::create(Device, Result.Source, Whole, *Result.Code);
  } catch (const Error &Cause) {
    throw translate(Cause, Subject);
  }
  const Kernel &Code = *Result.Code;
  Result.Tag = image::checksum(Entry.__key, std::strlen(Entry.__key));
  Result.MaxGroupItems = Device.Info.MaxGroupItems;
  if (Code.MaxGroupItems)
    Result.MaxGroupItems = std::min(Result.MaxGroupItems, Code.MaxGroupItems);
  for (const image::Argument &Argument : Code.Arguments)
    Result.IsSpilled |= Argument.From == image::Source::Object;
  if (Code.Compiled->Flags & image::MayWait)
    Device.HasWaitingKernel = true;
  Result.Next = Loaded;
  Loaded = &File.LoadedKernels.emplace_back(std::move(Result));
  return File.LoadedKernels.back();
}

/// The caller holds the registry's lock.
static SourceFile &stateOf(__scythe::__module &Table) {
  if (!Table.__runtime_state)
    Table.__runtime_state = new SourceFile(Table);
  return *static_cast<SourceFile *>(Table.__runtime_state);
}

SourceFile *fileOf(__scythe::__module *Table) {
  const std::lock_guard Guard(immortal<Registry>().Lock);
  return Table ? &stateOf(*Table) : nullptr;
}

std::vector<SourceFile *> registeredFiles(SymbolKind With) {
  auto &All = immortal<Registry>();
  const std::lock_guard Guard(All.Lock);
  std::vector<SourceFile *> Files;
  for (__scythe::__module *Table : All.Tables)
    if (!symbolsOf(*Table, With).empty())
      Files.push_back(&stateOf(*Table));
  return Files;
}

void loadFilesAhead(DeviceImpl &Device) {
  std::size_t Budget = 2 << 20;
  for (SourceFile *File : registeredFiles())
    File->loadAhead(Device, Budget);
}

std::vector<KernelIdImpl *> allKernels() {
  std::vector<KernelIdImpl *> All;
  std::set<KernelIdImpl::Identity> Seen;
  for (SourceFile *File : registeredFiles())
    for (KernelIdImpl *Id : File->kernels())
      if (Seen.insert(Id->identity()).second)
        All.push_back(Id);
  return All;
}

std::uint64_t registrationCount() { return immortal<Registry>().Registrations; }

void raiseNoDeviceCode() {
  raise(errc::kernel,
        "a kernel has no device code, because its source file was compiled "
        "without -fsycl; compile the file with clang++ -fsycl");
}

const Binding &bindingOf(const __scythe_kernel_entry &Call) {
  if (const void *Known = __atomic_load_n(Call.__cache, __ATOMIC_ACQUIRE))
    return *static_cast<const Binding *>(Known);
  if (!Call.__home || !Call.__binding)
    raiseNoDeviceCode();
  const Binding &Result = fileOf(Call.__home)->bind(Call.__binding);
  __atomic_store_n(Call.__cache, const_cast<Binding *>(&Result),
                   __ATOMIC_RELEASE);
  return Result;
}

void registerFile(__scythe::__module *Table) {
  auto &All = immortal<Registry>();
  const std::lock_guard Guard(All.Lock);
  All.Tables.push_back(Table);
  ++All.Registrations;
}

void unregisterFile(__scythe::__module *Table) {
  auto &All = immortal<Registry>();
  std::unique_lock Guard(All.Lock);
  All.Tables.erase(std::remove(All.Tables.begin(), All.Tables.end(), Table),
                   All.Tables.end());
  std::shared_ptr<SourceFile> State(static_cast<SourceFile *>(
      std::exchange(Table->__runtime_state, nullptr)));
  Guard.unlock();
  // The library is about to be unmapped, and its kernels with it.
  if (!State || !(forgetDeviceGlobals(*State) || State->hasLoadedKernels()))
    return;
  while (State->DeferredLaunches != 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  // Other devices run a copy of the code.
  immortal<StreamPool>().finishAll(
      [](const DeviceImpl &Each) { return Each.Info.UsesHostMemory; });
  State->IsLoaded.reset();
  // A driver may need the loader, which this thread holds, to finish its work.
  immortal<HostThreads>().post([State = std::move(State)] {
    immortal<StreamPool>().finishAll([](const DeviceImpl &) { return true; });
  });
}

} // namespace scythe::runtime
