//===- DeviceGlobals.cpp - The instances of device globals ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "DeviceGlobals.h"
#include "Scheduler.h"

namespace scythe::runtime {

/// Device memory that starts as a copy of the host's.
static std::shared_ptr<const void> upload(DeviceImpl &Device, const void *From,
                                          std::size_t Size) {
  // The type's alignment divides both.
  const std::size_t Both = reinterpret_cast<std::uintptr_t>(From) | Size;
  const MemoryBlock Memory =
      Device.Memory.require(MemoryKind::Device, Size, Both & -Both);
  std::shared_ptr<const void> Owner(
      Memory.Data,
      [&Device, Memory](const void *) { Device.Memory.release(Memory); });
  Request Copy(*std::pmr::new_delete_resource());
  Copy.Steps.emplace_back(CopyStep{Region::contiguous(Memory.Data, Size),
                                   Region::contiguous(From, Size)});
  wait(*submit(Timeline::forTransfers(Device), Copy));
  return Owner;
}

struct DeviceGlobal {
  char *on(DeviceImpl &Device, const void *InitialValue) {
    std::shared_ptr<const void> &Instance = Instances[&Device];
    if (!Instance)
      Instance = upload(Device, InitialValue, Size);
    return static_cast<char *>(const_cast<void *>(Instance.get()));
  }

  std::size_t Size = 0;
  std::map<DeviceImpl *, std::shared_ptr<const void>> Instances;
};

namespace {

/// Finds variables by a key for as long as some file lists them under it.
template <class Key> struct Index {
  struct Entry {
    std::shared_ptr<DeviceGlobal> Variable;
    unsigned Listings = 0;
  };

  std::shared_ptr<DeviceGlobal> &list(Key Under) {
    Entry &Found = Entries[Under];
    ++Found.Listings;
    return Found.Variable;
  }
  void unlist(Key Under) {
    if (--Entries[Under].Listings == 0)
      Entries.erase(Under);
  }

  std::map<Key, Entry, std::greater<>> Entries;
};

struct DeviceGlobals {
  void addNewFiles();
  void add(SourceFile &File, const Symbol &Listed);

  std::mutex Lock;
  std::uint64_t Registrations = 0;
  Index<const char *> ByAddress;
  Index<std::uint64_t> ByDigest;
};

} // namespace

static const char *hostAddressOf(const Symbol &Listed) {
  return static_cast<const char *>(Listed.__details);
}

static bool isSameInAllFiles(const Symbol &Listed) {
  return Listed.__flags & __scythe::__same_in_all_files;
}

void DeviceGlobals::add(SourceFile &File, const Symbol &Listed) {
  std::shared_ptr<DeviceGlobal> &Variable =
      ByAddress.list(hostAddressOf(Listed));
  std::shared_ptr<DeviceGlobal> Unshared;
  std::shared_ptr<DeviceGlobal> &Namesake =
      isSameInAllFiles(Listed) ? ByDigest.list(Listed.__digest) : Unshared;
  if (!Variable)
    Variable = Namesake && Namesake->Size == Listed.__size
                   ? Namesake
                   : std::make_shared<DeviceGlobal>();
  if (!Namesake)
    Namesake = Variable;
  // A file that only declares an array may not know its length.
  Variable->Size = std::max(Variable->Size, Listed.__size);
  File.DeviceGlobals.push_back(Variable);
}

void DeviceGlobals::addNewFiles() {
  if (const std::uint64_t Now = registrationCount();
      std::exchange(Registrations, Now) == Now)
    return;
  for (SourceFile *File : registeredFiles(SymbolKind::__device_global))
    if (File->DeviceGlobals.empty())
      for (const Symbol &Listed : File->symbols(SymbolKind::__device_global))
        add(*File, Listed);
}

char *addressOfDeviceGlobal(const void *OnHost, DeviceImpl &Device) {
  auto &All = immortal<DeviceGlobals>();
  const std::lock_guard Guard(All.Lock);
  All.addNewFiles();
  const auto *Address = static_cast<const char *>(OnHost);
  const auto Found = All.ByAddress.Entries.lower_bound(Address);
  if (Found == All.ByAddress.Entries.end() ||
      std::greater_equal()(Address,
                           Found->first + Found->second.Variable->Size))
    raise(errc::invalid,
          "a copy was given a device_global that no device has; define it at "
          "namespace scope or as a static member, in a file that is compiled "
          "with -fsycl");
  return Found->second.Variable->on(Device, Found->first) +
         (Address - Found->first);
}

/// A device link brings in the code, and so the variables, of other files.
static const Symbol &findListing(const SourceFile &Home, std::uint64_t Digest) {
  constexpr SymbolKind Kind = SymbolKind::__device_global;
  if (const Symbol *Own = Home.findSymbol(Kind, Digest))
    return *Own;
  for (const SourceFile *File : registeredFiles(Kind))
    if (const Symbol *Found = File->findSymbol(Kind, Digest))
      return *Found;
  raise(errc::kernel,
        "a kernel's file uses a device_global that the host does not have; "
        "declare it for every target, and link the file that defines it");
}

const void *deviceGlobalsOf(const LoadedKernel &Code) {
  auto &All = immortal<DeviceGlobals>();
  const std::lock_guard Guard(All.Lock);
  SourceFile &Home = Code.Id.File;
  auto &Table = Home.DeviceGlobalTables[{&Code.Device, &Code.Source}];
  if (Table)
    return Table.get();
  All.addNewFiles();
  std::vector<const char *> Addresses;
  for (const std::uint64_t Digest : Code.Source.deviceGlobals()) {
    const char *OnHost = hostAddressOf(findListing(Home, Digest));
    Addresses.push_back(
        All.ByAddress.Entries.at(OnHost).Variable->on(Code.Device, OnHost));
  }
  Table = upload(Code.Device, static_cast<const void *>(Addresses.data()),
                 Addresses.size() * sizeof(Addresses[0]));
  return Table.get();
}

bool forgetDeviceGlobals(SourceFile &File) {
  auto &All = immortal<DeviceGlobals>();
  const std::lock_guard Guard(All.Lock);
  if (File.DeviceGlobals.empty())
    return false;
  for (const Symbol &Listed : File.symbols(SymbolKind::__device_global)) {
    All.ByAddress.unlist(hostAddressOf(Listed));
    if (isSameInAllFiles(Listed))
      All.ByDigest.unlist(Listed.__digest);
  }
  return true;
}

} // namespace scythe::runtime
