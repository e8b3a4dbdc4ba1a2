//===- Buffer.h - What a sycl::buffer stands for ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_BUFFER_H
#define SCYTHE_SYCL_RUNTIME_CORE_BUFFER_H

#include "Scheduler.h"

namespace scythe::runtime {

/// A range of a storage: all of it, a sub-buffer, or either reinterpreted.
struct BufferImpl : Object {
  BufferImpl() : Object(Kind::Buffer) {}
  /// Waits for the buffer's commands and writes its data back, if it must.
  ~BufferImpl() override;

  Access access(bool Writes, bool Discards) const {
    return {Memory.get(),  Offset, Offset + Size, Offset,
            Offset + Size, Writes, Discards};
  }

  /// Null unless it has property::buffer::use_mutex.
  pthread_mutex_t *mutex() const;

  /// The buffer that it was made from, if any.
  Ref<BufferImpl> Parent;
  Ref<Storage> Memory;
  std::size_t Offset = 0, Size = 0;
  bool IsSubBuffer = false;
  Properties Options;

  enum class WriteBack { IfWritten, Always, Never };
  WriteBack When = WriteBack::IfWritten;
  /// Whether set_final_data has replaced the memory given to the constructor.
  bool HasFinalData = false;
  std::shared_ptr<const Callback> FinalData;
  /// The buffer object that it was made from, if any.
  NativeHandle Native = 0;
  DeviceImpl *NativeDevice = nullptr;
};

using Accessor = __scythe_accessor;

inline BufferImpl &bufferOf(const Accessor &Core) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): kernels must see no pointer.
  return *reinterpret_cast<BufferImpl *>(Core.__buffer);
}
/// Where the accessor's first element is in its storage.
std::size_t offsetOf(const Accessor &Core);
/// A use of the whole buffer.
Access accessOf(const Accessor &Core);
/// Saturates, so that an impossible size stays impossible.
std::size_t byteSizeOf(const __scythe_window &Box);
/// Says that only \p Span, which starts at the accessor's first element, is
/// used.
void narrow(Access &Use, const Accessor &Core, const Region &Span);

/// A number that no other accessor has, with room for an accessor's flags.
unsigned long newAccessorIdentity();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BUFFER_H
