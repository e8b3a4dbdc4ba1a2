//===- InteropHandle.h - What a sycl::interop_handle stands for -*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_INTEROPHANDLE_H
#define SCYTHE_SYCL_RUNTIME_CORE_INTEROPHANDLE_H

#include "Buffer.h"
#include "Interop.h"

namespace scythe::runtime {

class InteropHandle final : public Object {
public:
  /// The memory of a buffer that the command group has an accessor to.
  struct Buffer {
    Word Identity;
    char *Start;
    std::size_t Size;
  };
  using StreamSource = std::function<Stream &()>;

  /// Calls \p Code with a handle, which is useless afterwards.
  static void call(const Callback &Code, DeviceImpl &Device,
                   const std::vector<Buffer> &Buffers,
                   const StreamSource &Queue);

  explicit InteropHandle(DeviceImpl &Device)
      : Object(Kind::Interop), Device(Device) {}

  NativeHandle queue();
  /// \p Image is null for a buffer.
  NativeHandle memoryOf(const Accessor &Core, const __scythe_texels *Image);

  DeviceImpl &Device;

private:
  void checkIsRunning() const;
  void close();

  const std::vector<Buffer> *Buffers = nullptr;
  const StreamSource *Queue = nullptr;
  /// By start and size.
  std::map<std::pair<char *, std::size_t>, std::unique_ptr<MappedBuffer>>
      Wrapped;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_INTEROPHANDLE_H
