//===- Storage.cpp - The memory behind a buffer ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Storage.h"

namespace scythe::runtime {

using BufferSource = __scythe::__buffer_source;

Storage::Storage(std::size_t Size, std::size_t Alignment, BufferSource From,
                 Allocator Allocate)
    : Size(Size), Alignment(std::max<std::size_t>(Alignment, 128)),
      Source(std::move(From)), Allocate(std::move(Allocate)),
      WorksInPlace(Source.__data &&
                   Source.__what != BufferSource::__transient) {
  Segments.push_back({0, Size, {}, DependencySet()});
  if (Source.__data)
    Segments[0].Replicas.push_back({nullptr, {}});
  if (Source.__what == BufferSource::__transient)
    addressAt(nullptr);
}

Storage::~Storage() {
  for (const DeviceCopy &Copy : Copies)
    Copy.Device->Memory.release(Copy.Memory);
  if (OwnHostMemory.Data)
    hostMemory().release(OwnHostMemory);
  if (HostIsFromAllocator) {
    __scythe::__allocation_request Request{Host, Size};
    Allocate(Request);
  }
}

void Storage::spareUserMemory() {
  const std::lock_guard Guard(Lock);
  WorksInPlace &= Source.__what != BufferSource::__writable;
}

void *Storage::writableUserMemory() const {
  return Source.__what == BufferSource::__writable
             ? const_cast<void *>(Source.__data)
             : nullptr;
}

void Storage::allocateOnHost() {
  if (WorksInPlace) {
    Host = static_cast<char *>(const_cast<void *>(Source.__data));
    return;
  }
  if (Allocate && Size) {
    __scythe::__allocation_request Request{nullptr, Size};
    Allocate(Request);
    Host = static_cast<char *>(Request.__memory);
    HostIsFromAllocator = Host != nullptr;
  } else {
    // Pages that only a GPU's copy stands for are never touched.
    OwnHostMemory = hostMemory().allocate(MemoryKind::Host, Size, Alignment);
    Host = OwnHostMemory.Data;
  }
  if (Host && Source.__data)
    std::memcpy(Host, Source.__data, Size);
}

char *Storage::hostAddress() {
  if (!HasDecidedHost.load(std::memory_order_acquire)) {
    const std::lock_guard Guard(Lock);
    if (!HasDecidedHost)
      allocateOnHost();
    HasDecidedHost = true;
  }
  return Host;
}

namespace {
/// One timeline for each device, shared by all buffers.
struct DownloadQueues {
  Timeline &of(DeviceImpl &Device) {
    const std::lock_guard Guard(Lock);
    Ref<Timeline> &Queue = Queues[&Device];
    if (!Queue)
      Queue = Ref<Timeline>::make(Device, Properties(), nullptr);
    return *Queue;
  }

  std::mutex Lock;
  std::map<DeviceImpl *, Ref<Timeline>> Queues;
};
} // namespace

Storage::DeviceCopy Storage::copyOn(DeviceImpl &Device) {
  const auto Find = [&] {
    return std::find_if(Copies.begin(), Copies.end(), [&](const auto &Copy) {
      return Copy.Device == &Device;
    });
  };
  std::unique_lock Guard(Lock);
  if (const auto Found = Find(); Found != Copies.end())
    return *Found;
  // The scheduler takes this lock under its own, so drivers are called without.
  Guard.unlock();
  Timeline &Downloads = immortal<DownloadQueues>().of(Device);
  const Block Memory =
      Device.Memory.require(MemoryKind::Device, Size, Alignment);
  Guard.lock();
  if (Find() == Copies.end())
    return Copies.emplace_back(DeviceCopy{&Device, Memory, &Downloads});
  Device.Memory.release(Memory);
  return *Find();
}

char *Storage::addressAt(Place Where) {
  if (Where)
    return copyOn(*Where).Memory.Data;
  if (!hostAddress())
    raise(errc::memory_allocation, "the host has no room for a buffer of " +
                                       std::to_string(Size) + " bytes");
  return Host;
}

/// Returns the index of the segment that starts at \p Offset.
std::size_t Storage::splitAt(std::size_t Offset) {
  const auto Holder =
      std::partition_point(Segments.begin(), Segments.end(),
                           [&](const Segment &S) { return S.End <= Offset; });
  const std::size_t Index = Holder - Segments.begin();
  if (Holder == Segments.end() || Holder->Begin == Offset)
    return Index;
  Segment Rest = *Holder;
  Holder->End = Rest.Begin = Offset;
  Segments.insert(Holder + 1, std::move(Rest));
  return Index + 1;
}

const Storage::Replica &Storage::fetch(Segment &Part, Place Where,
                                       Timeline *Queue,
                                       TransferPlanner &Planner) {
  for (const Replica &Current : Part.Replicas)
    if (Current.Where == Where)
      return Current;
  // Data go from one device to another through the host.
  const Replica &From =
      Where ? fetch(Part, nullptr, nullptr, Planner) : Part.Replicas.front();
  const auto At = [&](Place Side) {
    return Region::contiguous(addressAt(Side) + Part.Begin,
                              Part.End - Part.Begin);
  };
  Timeline &Carrier = Where ? *Queue : *copyOn(*From.Where).Downloads;
  Dependency Ready =
      Planner.transfer(Carrier, {At(Where), At(From.Where)}, From.Ready);
  return Part.Replicas.emplace_back(Replica{Where, std::move(Ready)});
}

void Storage::prepare(const Access &Use, Place Where, Timeline *Queue,
                      DependencySet &Before, TransferPlanner &Planner) {
  const std::size_t First = splitAt(Use.Begin), Last = splitAt(Use.End);
  for (std::size_t I = First; I < Last; ++I) {
    Segment &Part = Segments[I];
    if (!Use.Discards && !Part.Replicas.empty())
      Before.add(fetch(Part, Where, Queue, Planner).Ready);
    if (!Use.Writes)
      continue;
    Before.add(Part.Readers);
    for (const Replica &Current : Part.Replicas)
      Before.add(Current.Ready);
  }
}

void Storage::record(const Access &Use, Place Where, const Dependency &User) {
  for (std::size_t I = splitAt(Use.Begin);
       I < Segments.size() && Segments[I].Begin < Use.End; ++I) {
    Segment &Part = Segments[I];
    if (Use.Writes) {
      Part.Readers.clear();
      Part.Replicas.assign(1, {Where, User});
    } else {
      Part.Readers.add(User);
    }
  }
  if (Use.Writes)
    WasWritten.store(true, std::memory_order_relaxed);
}

} // namespace scythe::runtime
