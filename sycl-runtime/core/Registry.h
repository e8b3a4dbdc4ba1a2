//===- Registry.h - The kernels of the program ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each source file registers its table of symbols. Only a pointer is stored:
/// images are read, checked and loaded when a kernel is first used on a device.
///
/// A kernel has a type for each stage:
///   KernelEntry    its row in the compiler's kernel table
///   KernelIdImpl   that row in a registered file, for any device
///   image::Kernel  its code in one image
///   Kernel         that code, once a back end has loaded it
///   LoadedKernel   the last three together, for one device
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_REGISTRY_H
#define SCYTHE_SYCL_RUNTIME_CORE_REGISTRY_H

#include "Devices.h"
#include "specialize/Specializer.h"
#include <list>

namespace scythe::runtime {

class KernelIdImpl;
class SourceFile;
struct DeviceGlobal;

using Symbol = __scythe::__symbol;
using SymbolKind = __scythe::__symbol_kind;

/// A kernel that is ready to run on one device.
struct LoadedKernel {
  const KernelIdImpl &Id;
  DeviceImpl &Device;
  const Image &Source;
  std::unique_ptr<Kernel> Code;
  /// What it writes to image::FaultRecord::KernelTag.
  std::uint64_t Tag = 0;
  std::uint64_t MaxGroupItems = 0;
  /// It reads its object from device memory.
  bool IsSpilled = false;
  const LoadedKernel *Next = nullptr;
  /// Null if the kernel always runs as it is.
  std::unique_ptr<Specializer> Forms = nullptr;
};

/// What a sycl::kernel_id stands for.
class KernelIdImpl : public Object {
public:
  KernelIdImpl(SourceFile &File, const KernelEntry &Entry)
      : Object(Kind::KernelId), File(File), Entry(Entry) {}

  /// Throws an exception that says what to do if the device cannot run it.
  const LoadedKernel &on(DeviceImpl &Device) {
    for (const LoadedKernel *Each = Loaded.load(std::memory_order_acquire);
         Each; Each = Each->Next)
      if (&Each->Device == &Device)
        return *Each;
    return load(Device);
  }
  bool suits(const DeviceImpl &Device) { return copyThatSuits(Device); }
  /// Several files may hold one kernel, and two kernels may have one key.
  using Identity = std::pair<const KernelIdImpl *, std::string_view>;
  Identity identity() const {
    return {Entry.__flags & __scythe::__same_in_all_files ? nullptr : this,
            Entry.__key};
  }
  bool isSameAs(const KernelIdImpl &Other) const {
    return identity() == Other.identity();
  }
  /// For messages: the kernel at FILE:LINE.
  std::string describe() const;

  SourceFile &File;
  const KernelEntry &Entry;

private:
  KernelIdImpl *copyThatSuits(const DeviceImpl &Device);
  const LoadedKernel &load(DeviceImpl &Device);

  std::atomic<const LoadedKernel *> Loaded = nullptr;
};

/// How the host's kernel object relates to a kernel.
struct Binding {
  KernelIdImpl &Id;
  /// Where the host keeps each capture; empty if it agrees with the device.
  std::vector<std::uint32_t> HostOffsets;
};

/// The symbols and images of one source file.
class SourceFile {
public:
  explicit SourceFile(const __scythe::__module &Table);

  /// Sorted by digest.
  Array<Symbol> symbols(SymbolKind Kind) const;
  /// Null if the file has none.
  const Symbol *findSymbol(SymbolKind Kind, std::uint64_t Digest) const;

  /// \p Text is as __kernel_entry::__binding() gives it.
  const Binding &bind(const char *Text);
  /// The first kernel whose key starts with \p Prefix, or an alias of it.
  KernelIdImpl *findByPrefix(const char *Prefix);
  std::vector<KernelIdImpl *> kernels();
  bool hasLoadedKernels();
  /// Loads the device's image if that needs no build and takes no more than
  /// \p Budget bytes, which it lowers. The first launch reports any failure.
  void loadAhead(DeviceImpl &Device, std::size_t &Budget);
  /// Image::isIntact() reads a whole image, so it is asked once.
  bool isIntact(const Image &Code) const;

  const __scythe::__module &Table;
  const ImageList Images;
  /// Launches of its kernels that no device has been given yet.
  std::atomic<std::size_t> DeferredLaunches = 0;
  /// Reset when its library is closed.
  std::shared_ptr<const void> IsLoaded = std::make_shared<char>();
  /// See DeviceGlobals.h, whose lock guards these.
  std::vector<std::shared_ptr<DeviceGlobal>> DeviceGlobals;
  std::map<std::pair<DeviceImpl *, const Image *>, std::shared_ptr<const void>>
      DeviceGlobalTables;

private:
  friend KernelIdImpl;
  std::string_view resolveAlias(const char *Text) const;
  /// The index in Entries of the first key that is not less.
  std::size_t lowerBound(std::string_view Key) const;
  // These need the lock.
  KernelIdImpl &idAt(std::size_t Index);
  Program &programOf(const Image &Code, DeviceImpl &Device);

  /// Sorted by key.
  std::vector<const KernelEntry *> Entries;

  /// Guards the members below. They are destroyed from the last to the first.
  std::mutex Lock;
  std::vector<Ref<KernelIdImpl>> Ids;
  std::list<Binding> Bindings;
  std::map<std::pair<const DeviceImpl *, const Image *>,
           std::unique_ptr<Program>>
      Programs;
  std::list<LoadedKernel> LoadedKernels;

  mutable std::mutex CheckLock;
  mutable std::map<const Image *, bool> Checked;
};

void registerFile(__scythe::__module *Table);
/// For a library that is being closed. Waits for the kernels that need its
/// code.
void unregisterFile(__scythe::__module *Table);

/// Throws errc::kernel if the file was compiled without -fsycl.
const Binding &bindingOf(const __scythe_kernel_entry &Call);
/// Those that have such a symbol, in the order of registration.
std::vector<SourceFile *>
registeredFiles(SymbolKind With = SymbolKind::__kernel);
/// Loads a small program's code, which would else delay its first launches and
/// wait for the kernels that are running.
void loadFilesAhead(DeviceImpl &Device);
/// A kernel that several files hold is listed once.
std::vector<KernelIdImpl *> allKernels();
/// Changes whenever a file is registered.
std::uint64_t registrationCount();
/// Null for a null table.
SourceFile *fileOf(__scythe::__module *Table);

[[noreturn]] void raiseNoDeviceCode();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_REGISTRY_H
