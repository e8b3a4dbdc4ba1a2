//===- Storage.h - The memory behind a buffer -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A buffer has a copy on the host and one on each device that cannot use host
/// memory. Which are current, and what each waits for, is decided in the order
/// of submission.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STORAGE_H
#define SCYTHE_SYCL_RUNTIME_CORE_STORAGE_H

#include "Command.h"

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
  std::size_t Begin, End;
  bool Writes;
  /// The old contents are not needed.
  bool Discards;
};

/// Adds the copies that an access needs to the command graph.
class TransferPlanner {
public:
  /// Copies on \p Queue once \p Source is met.
  virtual Dependency transfer(Timeline &Queue, const CopyStep &Copy,
                              const Dependency &Source) = 0;

protected:
  ~TransferPlanner() = default;
};

class Storage : public Object {
public:
  using Allocator = __scythe::__callback<__scythe::__allocation_request>;

  Storage(std::size_t Size, std::size_t Alignment,
          __scythe::__buffer_source Source, Allocator Allocate);
  ~Storage() override;

  /// Null if there is no room. It never changes once it has been asked for.
  char *hostAddress();
  /// Allocates if need be, and throws errc::memory_allocation on failure.
  char *addressAt(Place Where);
  /// Asks that the user's memory is not worked on in place, which is granted
  /// unless that has begun.
  void spareUserMemory();
  /// The memory that the user gave, if results may be written to it.
  void *writableUserMemory() const;
  /// Whether the destructor touches nothing of the user's.
  bool isSelfContained() const { return !Source.__data && !Allocate; }

  // These two need the scheduler's lock, and addressAt(Where) to have returned.

  /// Adds what \p Use must wait for to \p Before. A device gets data on
  /// \p Queue.
  void prepare(const Access &Use, Place Where, Timeline *Queue,
               DependencySet &Before, TransferPlanner &Planner);
  /// Makes later accesses wait for \p User.
  void record(const Access &Use, Place Where, const Dependency &User);

  const std::size_t Size;
  std::atomic<bool> WasWritten = false;

private:
  struct DeviceCopy {
    DeviceImpl *Device;
    Block Memory;
    /// Copies to the host run here.
    Timeline *Downloads;
  };
  /// A current copy.
  struct Replica {
    Place Where;
    Dependency Ready;
  };
  /// Sub-buffers cut the bytes into segments, each tracked on its own.
  struct Segment {
    std::size_t Begin, End;
    /// Empty while the contents are undefined.
    std::vector<Replica> Replicas;
    /// Since the last write.
    DependencySet Readers;
  };

  void allocateOnHost();
  DeviceCopy copyOn(DeviceImpl &Device);
  std::size_t splitAt(std::size_t Offset);
  const Replica &fetch(Segment &Part, Place Where, Timeline *Queue,
                       TransferPlanner &Planner);

  const std::size_t Alignment;
  const __scythe::__buffer_source Source;
  const Allocator Allocate;

  /// Guards the members up to Copies.
  std::mutex Lock;
  bool WorksInPlace;
  std::atomic<bool> HasDecidedHost = false;
  char *Host = nullptr;
  Block OwnHostMemory;
  bool HostIsFromAllocator = false;
  std::vector<DeviceCopy> Copies;

  std::vector<Segment> Segments;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STORAGE_H
