//===- USM.cpp - Unified shared memory ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Allocations.h"
#include "core/CommandGroup.h"

using namespace scythe::runtime;
using Kind = sycl::usm::alloc;

static std::optional<Allocation> findIn(const sycl::context &Context,
                                        const void *Pointer) {
  std::optional<Allocation> Found = immortal<Allocations>().find(Pointer);
  if (Found &&
      Found->Device->Platform != &implOf<ContextImpl>(Context).platform())
    return std::nullopt;
  return Found;
}

static void deallocate(void *Start) {
  if (!Start)
    return;
  const std::optional<Allocation> Taken = immortal<Allocations>().take(Start);
  if (!Taken)
    raise(errc::invalid, "sycl::free was given a pointer that is not the start "
                         "of a USM allocation, or was already freed");
  Lane::finishAll(Taken->Device->Platform);
  Taken->Device->Memory.release(Taken->Memory);
}

__scythe::__usm_place::__usm_place(const sycl::queue &Queue)
    : __context(implOf<QueueImpl>(Queue).Context.get()),
      __device(&implOf<QueueImpl>(Queue).Device) {}

void *__scythe::__usm_place::__allocate(Kind Wanted, std::size_t Alignment,
                                        std::size_t Count, std::size_t Size,
                                        std::size_t TypeAlignment) const {
  const auto &Context = static_cast<ContextImpl &>(*__context);
  DeviceImpl &Device = Wanted == Kind::host || !__device
                           ? *Context.Devices.front()
                           : static_cast<DeviceImpl &>(*__device);
  if (!Context.holds(Device))
    raise(errc::invalid, "the context given for an allocation does not hold " +
                             Device.describe());
  if (Wanted == Kind::shared && !Device.Info.HasSharedAllocations)
    raise(errc::feature_not_supported,
          Device.describe() + " lacks aspect::usm_shared_allocations");
  if (Wanted == Kind::unknown || (Alignment & (Alignment - 1)) != 0 ||
      __builtin_mul_overflow(Count, Size, &Size) || Size == 0)
    return nullptr;

  const Block Memory =
      Device.Memory.allocate(Wanted == Kind::host     ? MemoryKind::Host
                             : Wanted == Kind::device ? MemoryKind::Device
                                                      : MemoryKind::Shared,
                             Size, std::max(Alignment, TypeAlignment));
  if (Memory.Data)
    immortal<Allocations>().add({Memory, Size, &Device});
  return Memory.Data;
}

namespace sycl {

void free(void *Start, const context &) { deallocate(Start); }
void free(void *Start, const queue &) { deallocate(Start); }

Kind get_pointer_type(const void *Pointer, const context &Context) {
  const std::optional<Allocation> Found = findIn(Context, Pointer);
  if (!Found)
    return Kind::unknown;
  return Found->Memory.Kind == MemoryKind::Host     ? Kind::host
         : Found->Memory.Kind == MemoryKind::Device ? Kind::device
                                                    : Kind::shared;
}

device get_pointer_device(const void *Pointer, const context &Context) {
  const std::optional<Allocation> Found = findIn(Context, Pointer);
  if (!Found)
    raise(errc::invalid, "get_pointer_device was given a pointer that is not "
                         "into a USM allocation of the context");
  return device(share(*Found->Device));
}

} // namespace sycl
