//===- Buffer.h - What a sycl::buffer stands for ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_BUFFER_H
#define SCYTHE_SYCL_RUNTIME_CORE_BUFFER_H

#include "Scheduler.h"

namespace scythe::runtime {

/// A range of a storage: all of it, a sub-buffer, or either reinterpreted.
struct BufferImpl : Object {
  /// Waits for the buffer's commands and writes its data back, if it must.
  ~BufferImpl() override;

  Access access(bool Writes, bool Discards) const {
    return {Memory.get(), Offset, Offset + Size, Writes, Discards};
  }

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
  __scythe::__callback<const void *> FinalData;
};

inline BufferImpl &bufferOf(const __scythe::__accessor_core &Accessor) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): kernels must see no pointer.
  return *reinterpret_cast<BufferImpl *>(Accessor.__buffer);
}
Access accessOf(const __scythe::__accessor_core &Accessor);

/// A number that no other accessor has, with room for an accessor's flags.
unsigned long newAccessorIdentity();

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_BUFFER_H
