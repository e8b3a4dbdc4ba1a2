//===- Timeline.h - The commands of one queue -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An in-order queue has one stream. An out-of-order queue keeps a chain of
/// commands on one stream, and gives an independent command a stream that is
/// idle.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_TIMELINE_H
#define SCYTHE_SYCL_RUNTIME_CORE_TIMELINE_H

#include "CommandStream.h"

namespace scythe::runtime {

/// Its events and the commands that are held back keep it alive.
struct Timeline final : Object {
  static constexpr unsigned MostStreams = 16;

  /// With a \p Native stream, it gets no other.
  Timeline(DeviceImpl &Device, const Properties &Options, AsyncHandler Handler,
           std::unique_ptr<Stream> Native = nullptr);
  ~Timeline() override;

  /// Where buffers are copied to and from \p Device.
  static Timeline &forTransfers(DeviceImpl &Device);

  Array<CommandStream *> streams() const {
    return {Streams, StreamCount.load(std::memory_order_acquire)};
  }
  /// The stream that the program is given. All later commands go to it.
  Stream &expose();
  /// Needs the lock.
  CommandStream &chooseStream(const DependencySet &Before);

  DeviceImpl &Device;
  const bool IsInOrder, IsProfiled;
  const std::shared_ptr<AsyncErrors> Errors;
  /// The graph that takes its commands in place of the device.
  std::atomic<Object *> Recorder = nullptr;

  /// Held while a command is placed, until the chosen stream's lock is taken.
  std::mutex Lock;
  /// What every new command follows: the last barrier, or in order, the last
  /// command that was held back.
  Ref<Command> Fence;
  /// The commands that are held back, except those that a later one follows.
  /// The scheduler's lock guards it.
  std::list<Command *> Open;

private:
  CommandStream *findIdleStream();
  CommandStream &shareBusyStream();

  CommandStream *Streams[MostStreams] = {};
  std::atomic<unsigned> StreamCount = 1;
  std::atomic<bool> HasOneStream;
  unsigned Cursor = 0;
  std::uint64_t Clock = 0;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_TIMELINE_H
