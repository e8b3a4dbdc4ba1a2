//===- InteropHandle.cpp - What a sycl::interop_handle stands for ---------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "InteropHandle.h"

namespace scythe::runtime {

void InteropHandle::call(const Callback &Code, DeviceImpl &Device,
                         const std::vector<Buffer> &Buffers,
                         const StreamSource &Queue) {
  const auto Handle = Ref<InteropHandle>::make(Device);
  Handle->Buffers = &Buffers;
  Handle->Queue = &Queue;
  // Libraries such as cuBLAS work on the thread's current device.
  if (Interop *Driver = Device.Driver->interop())
    Driver->handleOf(NativeKind::__context);
  try {
    Code(static_cast<Object *>(Handle.get()));
  } catch (...) {
    Handle->close();
    throw;
  }
  Handle->close();
}

void InteropHandle::close() {
  const StreamSource &Used = *std::exchange(Queue, nullptr);
  if (!Wrapped.empty())
    Used().finish();
  Wrapped.clear();
}

void InteropHandle::checkIsRunning() const {
  if (!Queue)
    raise(errc::invalid, "an interop_handle was used after its task had ended");
}

NativeHandle InteropHandle::queue() {
  checkIsRunning();
  Device.interop();
  return (*Queue)().nativeHandle();
}

NativeHandle InteropHandle::memoryOf(const Accessor &Core,
                                     const __scythe_texels *Image) {
  checkIsRunning();
  const auto Found =
      std::find_if(Buffers->begin(), Buffers->end(), [&](const Buffer &Each) {
        return Each.Identity == Core.__identity;
      });
  if (Found == Buffers->end())
    raise(errc::invalid,
          "get_native_mem was given an accessor that its command "
          "group does not have; pass it to handler::require");
  if (!Device.interop().hasBufferObjects())
    return reinterpret_cast<NativeHandle>(Found->Start);
  std::unique_ptr<MappedBuffer> &Object = Wrapped[{Found->Start, Found->Size}];
  if (!Object)
    Object = Device.interop().wrapMemory(Found->Start, Found->Size, Image);
  return Object->Handle;
}

} // namespace scythe::runtime
