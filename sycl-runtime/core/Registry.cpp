//===- Registry.cpp - The kernels of the program --------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Registry.h"
#include "FloatEnvironment.h"
#include "HostThreads.h"
#include "ImageChoice.h"
#include "Lane.h"
#include "Shutdown.h"
#include <thread>

namespace scythe::runtime {

namespace {
struct Registry {
  std::mutex Lock;
  std::vector<__scythe::__module *> Tables;
};
} // namespace

static ImageList imagesOf(const __scythe::__module &Table) {
  if (!Table.__images)
    return {nullptr, 0};
  return {Table.__images->__bytes, Table.__images->__size};
}

Module::Module(const __scythe::__module &Table)
    : Table(Table), Images(imagesOf(Table)), Records(Table.__kernel_count) {}

std::string_view Module::resolveAlias(const char *Text) const {
  // g++ starts the name of a type with internal linkage with a star.
  const std::string_view Name = Text + (*Text == '*');
  for (const __scythe::__alias &Alias :
       Array<__scythe::__alias>{Table.__aliases, Table.__alias_count})
    if (Name == Alias.__type_name)
      return Alias.__binding;
  return Text;
}

const KernelEntry *Module::lowerBound(std::string_view Key) const {
  const KernelEntry *End = Table.__kernels + Table.__kernel_count;
  const KernelEntry *Found =
      std::partition_point(Table.__kernels, End, [&](const KernelEntry &Entry) {
        return Entry.__key < Key;
      });
  return Found == End ? nullptr : Found;
}

KernelRecord &Module::recordOf(const KernelEntry &Entry) {
  Ref<KernelRecord> &Record = Records[&Entry - Table.__kernels];
  if (!Record)
    Record = Ref<KernelRecord>::make(*this, Entry);
  return *Record;
}

const Binding &Module::bind(const char *Text) {
  const std::string_view Spelling = resolveAlias(Text);
  const std::string_view Key = Spelling.substr(0, Spelling.find(':'));
  const KernelEntry *Entry = lowerBound(Key);
  std::vector<std::uint32_t> Offsets;
  for (std::size_t At = Key.size(); At < Spelling.size();
       At = Spelling.find(',', At + 1))
    Offsets.push_back(std::strtoul(Spelling.data() + At + 1, nullptr, 10));
  if (!Entry || Entry->__key != Key ||
      (!Offsets.empty() && Offsets.size() != Entry->__capture_count))
    raise(errc::kernel,
          "a kernel is missing from the integration header of its source "
          "file, so the host and device passes saw different code; do not "
          "hide a launch behind __SYCL_DEVICE_ONLY__, and rebuild the file");
  const std::lock_guard Guard(Lock);
  return Bindings.emplace_back(Binding{recordOf(*Entry), std::move(Offsets)});
}

KernelRecord *Module::findByPrefix(const char *Text) {
  const std::string_view Prefix = resolveAlias(Text);
  const KernelEntry *Entry = lowerBound(Prefix);
  if (!Entry ||
      std::string_view(Entry->__key).substr(0, Prefix.size()) != Prefix)
    return nullptr;
  const std::lock_guard Guard(Lock);
  return &recordOf(*Entry);
}

std::vector<KernelRecord *> Module::kernels() {
  const std::lock_guard Guard(Lock);
  std::vector<KernelRecord *> All;
  for (const KernelEntry &Entry :
       Array<KernelEntry>{Table.__kernels, Table.__kernel_count})
    All.push_back(&recordOf(Entry));
  return All;
}

bool Module::hasLoadedKernels() {
  const std::lock_guard Guard(Lock);
  return !LoadedKernels.empty();
}

bool Module::isIntact(const Image &Code) const {
  const std::lock_guard Guard(CheckLock);
  const auto [Found, IsNew] = Checked.try_emplace(&Code);
  if (IsNew)
    Found->second = Code.isIntact();
  return Found->second;
}

std::string KernelRecord::describe() const {
  return std::string("the kernel at ") + Entry.__file + ":" +
         std::to_string(Entry.__line);
}

bool KernelRecord::isSameAs(const KernelRecord &Other) const {
  return this == &Other || ((Entry.__flags & Other.Entry.__flags &
                             __scythe::__same_in_all_files) &&
                            std::strcmp(Entry.__key, Other.Entry.__key) == 0);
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
KernelRecord *KernelRecord::copyThatSuits(const DeviceImpl &Device) {
  if (chooseImage(*this, Device).Obstacle.empty())
    return this;
  for (Module *File : registeredModules())
    if (KernelRecord *Copy = File->findByPrefix(Entry.__key);
        Copy && isSameAs(*Copy) && haveSameLayout(Entry, Copy->Entry) &&
        chooseImage(*Copy, Device).Obstacle.empty())
      return Copy;
  return nullptr;
}

const LoadedKernel &KernelRecord::load(DeviceImpl &Device) {
  // Not remembered here, since the other file may be unloaded.
  if (KernelRecord *Copy = copyThatSuits(Device); Copy && Copy != this)
    return Copy->on(Device);
  const std::lock_guard Guard(Home.Lock);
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
    const DefaultFloatEnvironment ForDriver;
    std::unique_ptr<Program> &Whole = Home.Programs[{&Device, Choice.Source}];
    if (!Whole)
      Whole = Device.Driver->load(*Choice.Source,
                                  Home.Table.__images->__cpu_entries);
    Result.Code = Whole->createKernel(Entry, *Choice.Compiled);
  } catch (const Error &Cause) {
    throw translate(Cause, Subject);
  }
  Kernel &Code = *Result.Code;
  Code.Entry = &Entry;
  Code.Compiled = Choice.Compiled;
  Code.Arguments =
      Result.Source.array<image::Argument>(Code.Compiled->Arguments);
  Result.Tag = image::checksum(Entry.__key, std::strlen(Entry.__key));
  Result.MaxGroupItems = Device.Info.MaxGroupItems;
  if (Code.MaxGroupItems)
    Result.MaxGroupItems = std::min(Result.MaxGroupItems, Code.MaxGroupItems);
  for (const image::Argument &Argument : Code.Arguments)
    Result.IsSpilled |= Argument.From == image::Source::Object;
  Result.Next = Loaded;
  Loaded = &Home.LoadedKernels.emplace_back(std::move(Result));
  return Home.LoadedKernels.back();
}

/// The caller holds the registry's lock.
static Module &stateOf(__scythe::__module &Table) {
  if (Table.__version != __scythe::__table_version)
    raise(errc::runtime, describeVersion("a table of kernels", Table.__version,
                                         __scythe::__table_version));
  if (!Table.__runtime_state)
    Table.__runtime_state = new Module(Table);
  return *static_cast<Module *>(Table.__runtime_state);
}

Module *moduleOf(__scythe::__module *Table) {
  const std::lock_guard Guard(immortal<Registry>().Lock);
  return Table ? &stateOf(*Table) : nullptr;
}

std::vector<Module *> registeredModules() {
  auto &All = immortal<Registry>();
  const std::lock_guard Guard(All.Lock);
  std::vector<Module *> Modules;
  for (__scythe::__module *Table : All.Tables)
    if (Table->__version == __scythe::__table_version && Table->__kernel_count)
      Modules.push_back(&stateOf(*Table));
  return Modules;
}

std::vector<const __scythe::__module *> tablesWithConstants() {
  auto &All = immortal<Registry>();
  const std::lock_guard Guard(All.Lock);
  std::vector<const __scythe::__module *> Tables;
  for (const __scythe::__module *Table : All.Tables)
    if (Table->__version == __scythe::__table_version &&
        Table->__constant_count)
      Tables.push_back(Table);
  return Tables;
}

void raiseNoDevicePass() {
  raise(errc::kernel,
        "a kernel has no device code, because its source file was compiled "
        "without -fsycl; compile the file with clang++ -fsycl");
}

const Binding &bindingOf(const __scythe::__kernel_call &Call) {
  if (const void *Known = __atomic_load_n(Call.__cache, __ATOMIC_ACQUIRE))
    return *static_cast<const Binding *>(Known);
  if (!Call.__home || !Call.__binding)
    raiseNoDevicePass();
  const Binding &Result = moduleOf(Call.__home)->bind(Call.__binding);
  __atomic_store_n(Call.__cache, const_cast<Binding *>(&Result),
                   __ATOMIC_RELEASE);
  return Result;
}

} // namespace scythe::runtime

using namespace scythe::runtime;

void __scythe_register_module(__scythe::__module *Table) {
  auto &All = immortal<Registry>();
  const std::lock_guard Guard(All.Lock);
  All.Tables.push_back(Table);
}

void __scythe_unregister_module(__scythe::__module *Table) {
  // Drivers may be gone by now, and the code stays mapped anyway.
  if (isExiting())
    return;
  auto &All = immortal<Registry>();
  std::unique_lock Guard(All.Lock);
  All.Tables.erase(std::remove(All.Tables.begin(), All.Tables.end(), Table),
                   All.Tables.end());
  if (Table->__version != __scythe::__table_version)
    return;
  std::shared_ptr<Module> State(
      static_cast<Module *>(std::exchange(Table->__runtime_state, nullptr)));
  Guard.unlock();

  // The library is about to be unmapped, and its kernels with it.
  if (!State || !State->hasLoadedKernels())
    return;
  while (State->DeferredLaunches != 0)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  Lane::forget(*State);
  // A driver may need the loader, which this thread holds, to finish its work.
  immortal<HostThreads>().post(
      [State = std::move(State)] { Lane::finishAll(); });
}
