//===- GPUStream.h - A CUDA or HIP stream -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUSTREAM_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUSTREAM_H

#include "GPUDevice.h"

namespace scythe::runtime::gpu {

class GPUStream final : public Stream {
public:
  explicit GPUStream(GPUDevice &Owner);
  /// \p Adopted stays the program's.
  GPUStream(GPUDevice &Owner, StreamHandle Adopted)
      : Owner(Owner), Handle(Adopted), IsAdopted(true) {}
  ~GPUStream() override;

  void launch(Kernel &Code, const Launch &Work) override;
  void copy(void *To, const void *From, std::size_t Bytes) override;
  bool tryToCopyRows(void *To, std::size_t ToPitch, const void *From,
                     std::size_t FromPitch, std::size_t RowBytes,
                     std::size_t Rows) override;
  bool tryToSetRows(void *To, std::size_t Pitch, std::uint8_t Byte,
                    std::size_t RowBytes, std::size_t Rows) override;
  void fill(void *To, const void *Pattern, std::size_t PatternBytes,
            std::size_t Count) override;
  void prefetch(const void *Memory, std::size_t Bytes) override;
  std::unique_ptr<Marker> mark(bool Timed) override;
  void waitFor(Marker &Earlier) override;
  void finish() override;
  bool isIdle() override;
  NativeHandle nativeHandle() const override {
    return reinterpret_cast<NativeHandle>(Handle);
  }

  StreamHandle handle() const { return Handle; }

private:
  GPUDevice &Owner;
  StreamHandle Handle = nullptr;
  const bool IsAdopted = false;
  /// Kept between launches so that they don't allocate.
  std::vector<const void *> ArgumentAddresses;
};

} // namespace scythe::runtime::gpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_GPU_GPUSTREAM_H
