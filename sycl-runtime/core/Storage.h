//===- Storage.h - The bytes of a buffer ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A buffer has a copy on the host and one on each device that cannot use host
/// memory. Which are current, and what each waits for, is decided in the order
/// of submission.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STORAGE_H
#define SCYTHE_SYCL_RUNTIME_CORE_STORAGE_H

#include "Timeline.h"

namespace scythe::runtime {

class Storage;

/// Where a copy is: on a device, or for null, on the host.
using Place = DeviceImpl *;
inline Place placeOf(DeviceImpl &Device) {
  return Device.Info.UsesHostMemory ? nullptr : &Device;
}

/// A command's use of a range of bytes.
struct Access {
  Storage *Memory;
  /// Commands whose ranges overlap are ordered.
  std::size_t Begin, End;
  /// The part of it that is touched, and so may have to move.
  std::size_t DataBegin, DataEnd;
  bool Writes;
  /// The old contents of that part are not needed.
  bool Discards;
  Place Where = nullptr;
  /// It reads Storage::source(), and no copy.
  bool ReadsSource = false;
  /// From Storage::textureOn. It must be current too.
  Texture *Sampled = nullptr;
};

/// Adds the copies that an access needs to the commands that are held back.
class TransferPlanner {
public:
  /// Copies on \p Queue after \p Source, which may be null.
  virtual Ref<Command> transfer(Timeline &Queue, Step Copy,
                                const Ref<Command> &Source) = 0;

protected:
  ~TransferPlanner() = default;
};

class Storage : public Object {
public:
  using SourceKind = __scythe_buffer_source::__kind;

  /// \p Owner keeps \p Source alive.
  Storage(std::size_t Size, std::size_t Alignment, SourceKind What,
          const void *Source, std::shared_ptr<const void> Owner,
          Callback Allocate);
  ~Storage() override;

  /// Null if there is no room. It never changes once it has been asked for.
  char *hostAddress();
  /// Allocates if need be, and throws errc::memory_allocation on failure.
  char *addressAt(Place Where);
  /// For the bytes of an image. Null if the device cannot sample them.
  Texture *textureOn(DeviceImpl &Device, const __scythe_texels &Layout);
  /// The step that makes such a texture the same as the device's copy.
  NativeStep fillOf(Texture &Sampled, DeviceImpl &Device);

  /// Whether the user's memory has the contents, and the host's copy is
  /// another.
  bool isSourceUntouched();
  const char *source() const { return Source; }

  /// Asks that the user's memory is not worked on in place, which is granted
  /// unless that has begun.
  void spareUserMemory();
  /// The memory that the user gave, if results may be written to it.
  void *writableUserMemory() const;
  /// Whether the destructor touches nothing of the user's.
  bool isSelfContained() const { return !Source && !Allocate; }

  // These two need the scheduler's lock, and addressAt to have returned.
  /// Adds what \p Use must wait for to \p Before. It may widen \p Use.
  void prepare(Access &Use, DependencySet &Before, TransferPlanner &Planner);
  /// Makes later accesses wait for \p User.
  void record(const Access &Use, Command &User);

  const std::size_t Size;
  /// An accessor that writes has been made; a command has used one.
  std::atomic<bool> MayBeWritten = false, WasWritten = false;

private:
  struct DeviceCopy {
    DeviceImpl *Device;
    MemoryBlock Memory;
    Timeline *Transfers;
  };
  /// A current copy.
  struct Replica {
    Place Where;
    Ref<Command> Ready;
    /// If so, it comes after the plain copy in its place.
    bool IsTexture = false;
  };
  /// Sub-buffers and copies of a range cut the bytes into segments, each
  /// tracked on its own.
  struct Segment {
    std::size_t Begin, End;
    /// The source has its contents.
    bool IsUnwritten;
    std::vector<Replica> Replicas;
    Ref<Command> Writer;
    /// Since the last write.
    DependencySet Readers;
  };

  void allocateOnHost();
  DeviceCopy copyOn(DeviceImpl &Device);
  std::size_t splitAt(std::size_t Offset);
  Ref<Command> fetch(Segment &Part, Place Where, TransferPlanner &Planner);
  Ref<Command> fetchTexture(Segment &Whole, const Access &Use,
                            TransferPlanner &Planner);

  const std::size_t Alignment;
  const SourceKind What;
  const char *const Source;
  const std::shared_ptr<const void> Owner;
  const Callback Allocate;

  /// Guards the members up to Copies.
  std::mutex Lock;
  bool WorksInPlace;
  std::atomic<bool> HasDecidedHost = false;
  char *Host = nullptr;
  MemoryBlock OwnHostMemory;
  bool HostIsFromAllocator = false;
  /// Set if the source is copied to the host's copy only when that is needed.
  Timeline *HostTransfers = nullptr;
  std::map<DeviceImpl *, std::unique_ptr<Texture>> Textures;
  std::vector<DeviceCopy> Copies;

  std::vector<Segment> Segments;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STORAGE_H
