//===- OpenCLStream.h - An in-order command queue ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLSTREAM_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLSTREAM_H

#include "OpenCLDevice.h"

namespace scythe::runtime::opencl {

class OpenCLStream : public Stream {
public:
  OpenCLStream(OpenCLDevice &Owner, bool Profiled);
  ~OpenCLStream() override { Calls.ReleaseCommandQueue(Handle); }

  void launch(Kernel &Code, const Launch &Work) override;
  void copy(void *To, const void *From, std::size_t Bytes) override;
  void fill(void *To, const void *Pattern, std::size_t PatternBytes,
            std::size_t Count) override;
  std::unique_ptr<Marker> mark(bool Timed) override;
  void waitFor(Marker &Earlier) override;
  void finish() override;

private:
  /// Checks the result of enqueueing, and has the driver start on the work.
  void submit(Status Enqueued, const char *Action);

  const DeviceInfo &Info;
  const Driver &Calls;
  QueueHandle Handle = nullptr;
};

} // namespace scythe::runtime::opencl

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_OPENCL_OPENCLSTREAM_H
