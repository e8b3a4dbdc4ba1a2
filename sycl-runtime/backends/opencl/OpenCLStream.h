//===- OpenCLStream.h - An in-order command queue ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLSTREAM_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLSTREAM_H

#include "OpenCLDevice.h"

namespace scythe::runtime::opencl {

class OpenCLMarker : public Marker {
public:
  /// Takes over a reference to \p Event.
  explicit OpenCLMarker(const Driver &Calls, EventHandle Event = nullptr)
      : Event(Event), Calls(Calls) {}
  ~OpenCLMarker() override;

  bool reached() override;
  void wait() override;
  std::uint64_t nanoseconds() override;
  NativeHandle nativeHandle() const override {
    return reinterpret_cast<NativeHandle>(Event);
  }

  EventHandle Event;

private:
  const Driver &Calls;
};

class OpenCLStream : public Stream {
public:
  OpenCLStream(OpenCLDevice &Owner, bool Profiled);
  /// Takes over a reference to \p Adopted.
  OpenCLStream(OpenCLDevice &Owner, QueueHandle Adopted, bool IsOutOfOrder);
  ~OpenCLStream() override;

  void launch(Kernel &Code, const Launch &Work) override;
  void copy(void *To, const void *From, std::size_t Bytes) override;
  void fill(void *To, const void *Pattern, std::size_t PatternBytes,
            std::size_t Count) override;
  std::unique_ptr<Marker> mark(bool Timed) override;
  void waitFor(Marker &Earlier) override;
  void finish() override;
  bool isIdle() override;
  NativeHandle nativeHandle() const override {
    return reinterpret_cast<NativeHandle>(Handle);
  }

  QueueHandle handle() const { return Handle; }
  MemoryModel &memory() const { return Memory; }
  void setArgument(KernelHandle Code, unsigned Index,
                   const ArgumentValue &Value) const;
  /// Checks the result of enqueueing, and has the driver start on the work.
  void submit(Status Enqueued, const char *Action);

private:
  const DeviceInfo &Info;
  const Driver &Calls;
  MemoryModel &Memory;
  QueueHandle Handle = nullptr;
  /// A barrier then follows each command.
  const bool IsOutOfOrder = false;
  /// After all our work, if isIdle has been asked since.
  std::unique_ptr<Marker> Probe;
};

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLSTREAM_H
