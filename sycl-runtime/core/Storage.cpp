//===- Storage.cpp - The bytes of a buffer --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Storage.h"

namespace scythe::runtime {

using BufferSource = __scythe_buffer_source;

Storage::Storage(std::size_t Size, std::size_t Alignment, SourceKind What,
                 const void *Source, std::shared_ptr<const void> Owner,
                 Callback Allocate)
    : Size(Size), Alignment(std::max<std::size_t>(Alignment, 128)), What(What),
      Source(static_cast<const char *>(Source)), Owner(std::move(Owner)),
      Allocate(std::move(Allocate)),
      WorksInPlace(Source && (What == BufferSource::__read_only ||
                              What == BufferSource::__writable)) {
  Segments.push_back({0, Size, Source != nullptr, {}, {}, {}});
  if (What == BufferSource::__transient)
    addressAt(nullptr);
}

Storage::~Storage() {
  for (const DeviceCopy &Copy : Copies)
    Copy.Device->Memory.release(Copy.Memory);
  if (OwnHostMemory.Data)
    hostDevice().Memory.release(OwnHostMemory);
  try {
    if (__scythe_allocation Request{Host, Size}; HostIsFromAllocator)
      Allocate(&Request);
  } catch (...) {
    exitWith(Failure::current());
  }
}

void Storage::spareUserMemory() {
  const std::lock_guard Guard(Lock);
  WorksInPlace &= What != BufferSource::__writable;
}

void *Storage::writableUserMemory() const {
  return What == BufferSource::__writable ? const_cast<char *>(Source)
                                          : nullptr;
}

void Storage::allocateOnHost() {
  if (WorksInPlace) {
    Host = const_cast<char *>(Source);
    return;
  }
  if (Allocate && Size) {
    __scythe_allocation Request{nullptr, Size};
    Allocate(&Request);
    Host = static_cast<char *>(Request.__memory);
    HostIsFromAllocator = Host != nullptr;
  } else {
    // Pages that only a GPU's copy stands for are never touched.
    OwnHostMemory =
        hostDevice().Memory.allocate(MemoryKind::Host, Size, Alignment);
    Host = OwnHostMemory.Data;
  }
  if (!Host || !Source)
    return;
  if (What == BufferSource::__transient)
    std::memcpy(Host, Source, Size);
  else
    HostTransfers = &Timeline::forTransfers(hostDevice());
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

bool Storage::isSourceUntouched() {
  return hostAddress() && HostTransfers && !MayBeWritten;
}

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
  Timeline &Transfers = Timeline::forTransfers(Device);
  const MemoryBlock Memory =
      Device.Memory.require(MemoryKind::Device, Size, Alignment);
  Guard.lock();
  if (Find() == Copies.end())
    return Copies.emplace_back(DeviceCopy{&Device, Memory, &Transfers});
  Device.Memory.release(Memory);
  return *Find();
}

char *Storage::addressAt(Place Where) {
  // Data may have to pass through the host, and planning that cannot fail.
  if (!hostAddress() && (!Where || Source))
    raise(errc::memory_allocation, "the host has no room for a buffer of " +
                                       std::to_string(Size) + " bytes");
  return Where ? copyOn(*Where).Memory.Data : Host;
}

Texture *Storage::textureOn(DeviceImpl &Device, const __scythe_texels &Layout) {
  std::unique_lock Guard(Lock);
  if (const auto Found = Textures.find(&Device); Found != Textures.end())
    return Found->second.get();
  Guard.unlock();
  std::unique_ptr<Texture> Created = Device.use().createTexture(Layout);
  const std::lock_guard Again(Lock);
  return Textures.try_emplace(&Device, std::move(Created)).first->second.get();
}

NativeStep Storage::fillOf(Texture &Sampled, DeviceImpl &Device) {
  return {"image to texture", [&Sampled, From = addressAt(&Device)](
                                  Stream &On) { Sampled.fill(On, From); }};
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

/// Returns what makes the copy at \p Where current; null if nothing has to.
Ref<Command> Storage::fetch(Segment &Part, Place Where,
                            TransferPlanner &Planner) {
  for (const Replica &Current : Part.Replicas)
    if (Current.Where == Where)
      return Current.Ready;
  if (Part.IsUnwritten ? !Where && !HostTransfers : Part.Replicas.empty())
    return {};

  if (!Host)
    exitWith({errc::memory_allocation,
              "the host has no room to move a buffer between devices"});
  const char *From = HostTransfers ? Source : Host;
  Timeline *Carrier = Where ? copyOn(*Where).Transfers : HostTransfers;
  Ref<Command> After;
  if (!Part.IsUnwritten && Where) {
    // Data go from one device to another through the host.
    From = Host;
    After = fetch(Part, nullptr, Planner);
  } else if (!Part.IsUnwritten) {
    const DeviceCopy Holder = copyOn(*Part.Replicas.front().Where);
    From = Holder.Memory.Data;
    Carrier = Holder.Transfers;
    After = Part.Replicas.front().Ready;
  }
  const auto At = [&](const char *Start) {
    return Region::contiguous(Start + Part.Begin, Part.End - Part.Begin);
  };
  const CopyStep Copy{At(addressAt(Where)), At(From),
                      Where ? CopyStep::BufferToDevice
                            : CopyStep::BufferToHost};
  Part.Replicas.push_back({Where, Planner.transfer(*Carrier, Copy, After)});
  return Part.Replicas.back().Ready;
}

/// Each access to an image is to all of it, so it has one segment.
Ref<Command> Storage::fetchTexture(Segment &Whole, const Access &Use,
                                   TransferPlanner &Planner) {
  for (const Replica &Current : Whole.Replicas)
    if (Current.Where == Use.Where && Current.IsTexture)
      return Current.Ready;
  const Ref<Command> After = fetch(Whole, Use.Where, Planner);
  if (Whole.Replicas.empty())
    return {};
  Whole.Replicas.push_back(
      {Use.Where,
       Planner.transfer(*copyOn(*Use.Where).Transfers,
                        fillOf(*Use.Sampled, *Use.Where), After),
       /*IsTexture=*/true});
  return Whole.Replicas.back().Ready;
}

void Storage::prepare(Access &Use, DependencySet &Before,
                      TransferPlanner &Planner) {
  // Each access walks the segments of its buffer.
  constexpr std::size_t ManySegments = 64;
  if (Segments.size() >= ManySegments &&
      (Use.DataBegin != Use.Begin || Use.DataEnd != Use.End)) {
    Use.DataBegin = Use.Begin;
    Use.DataEnd = Use.End;
    Use.Discards = false;
  }
  splitAt(Use.DataBegin);
  splitAt(Use.DataEnd);
  const std::size_t First = splitAt(Use.Begin), Last = splitAt(Use.End);
  for (std::size_t I = First; I < Last; ++I) {
    Segment &Part = Segments[I];
    Before.add(Part.Writer);
    if (!Use.Discards && !Use.ReadsSource && Part.Begin >= Use.DataBegin &&
        Part.End <= Use.DataEnd)
      Before.add(fetch(Part, Use.Where, Planner));
    if (Use.Sampled)
      Before.add(fetchTexture(Part, Use, Planner));
    if (!Use.Writes)
      continue;
    Before.add(Part.Readers);
    for (const Replica &Current : Part.Replicas)
      Before.add(Current.Ready);
  }
}

void Storage::record(const Access &Use, Command &User) {
  if (Use.Writes && Use.DataBegin != Use.DataEnd) {
    const std::size_t First = splitAt(Use.DataBegin),
                      Last = splitAt(Use.DataEnd);
    Segment &Written = Segments[First];
    Written.End = Use.DataEnd;
    Written.IsUnwritten = false;
    Written.Replicas.assign(1, {Use.Where, User});
    const auto Start = Segments.begin() + static_cast<std::ptrdiff_t>(First);
    Segments.erase(Start + 1,
                   Start + static_cast<std::ptrdiff_t>(Last - First));
    WasWritten.store(true, std::memory_order_relaxed);
  }
  const std::size_t First = splitAt(Use.Begin), Last = splitAt(Use.End);
  for (std::size_t I = First; I < Last; ++I) {
    if (Use.Writes) {
      Segments[I].Readers.clear();
      Segments[I].Writer = User;
    } else {
      Segments[I].Readers.add(User);
    }
  }
}

} // namespace scythe::runtime
