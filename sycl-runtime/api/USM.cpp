//===- USM.cpp - Unified shared memory ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/Allocations.h"
#include "core/Queue.h"
#include "core/StreamPool.h"

using namespace scythe::runtime;
using Kind = sycl::usm::alloc;

__scythe_status __scythe_usm_allocate(Object *Place, Object *Given, int Sort,
                                      Word Alignment, Word Size,
                                      void **Result) noexcept {
  return guarded([&] {
    const auto Wanted = static_cast<Kind>(Sort);
    auto *Queue = implOf<Object>(Place).Is == Object::Kind::Queue
                      ? static_cast<QueueImpl *>(Place)
                      : nullptr;
    ContextImpl &Context =
        Queue ? *Queue->Context : static_cast<ContextImpl &>(*Place);
    DeviceImpl &Public = Wanted == Kind::host || !(Queue || Given)
                             ? *Context.Devices.front()
                         : Queue ? *Queue->Commands->Device.Public
                                 : static_cast<DeviceImpl &>(*Given);
    if (!Context.holds(Public))
      raise(errc::invalid,
            "the context given for an allocation does not hold " +
                Public.describe());
    if (Wanted == Kind::shared && !Public.Info.HasSharedAllocations)
      raise(errc::feature_not_supported,
            Public.describe() + " lacks aspect::usm_shared_allocations; use "
                                "malloc_device or a buffer");
    if (Wanted == Kind::host && !Public.Info.HasHostAllocations)
      raise(errc::feature_not_supported,
            Public.describe() + " lacks aspect::usm_host_allocations; use "
                                "malloc_device or a buffer");
    *Result = nullptr;
    if (Wanted == Kind::unknown || Size == 0)
      return;
    DeviceImpl &Device = Context.workerFor(Public);
    const MemoryBlock Memory =
        Device.Memory.allocate(Wanted == Kind::host     ? MemoryKind::Host
                               : Wanted == Kind::device ? MemoryKind::Device
                                                        : MemoryKind::Shared,
                               Size, Alignment);
    if (Memory.Data)
      immortal<Allocations>().add({Memory, Size, &Device, Context.Serial});
    *Result = Memory.Data;
  });
}

__scythe_status __scythe_usm_free(void *Start) noexcept {
  if (!Start || isAbandoned())
    return nullptr;
  return guarded([&] {
    const std::optional<Allocation> Taken = immortal<Allocations>().take(Start);
    if (!Taken)
      raise(errc::invalid,
            "sycl::free was given a pointer that is not the start "
            "of a USM allocation, or was already freed");
    immortal<StreamPool>().finishAll(
        [Platform = Taken->Device->Platform](const DeviceImpl &Each) {
          return Each.Platform == Platform;
        });
    Taken->Device->Memory.release(Taken->Memory);
  });
}

bool scythe::runtime::answerAboutMemory(ContextImpl &Context, Query &Q) {
  const bool WantsKind = Q.Id == named("context::pointer_type");
  if (!WantsKind && Q.Id != named("context::pointer_device"))
    return false;
  const std::optional<Allocation> Found =
      immortal<Allocations>().find(Q.pointer<const void>());
  if (!Found || Found->ContextSerial != Context.Serial) {
    if (WantsKind)
      return Q.give(Kind::unknown);
    raise(errc::invalid, "get_pointer_device was given a pointer that is not "
                         "into a USM allocation of the context");
  }
  if (!WantsKind)
    return Q.give(Found->Device->Public);
  return Q.give(Found->Memory.Kind == MemoryKind::Host     ? Kind::host
                : Found->Memory.Kind == MemoryKind::Device ? Kind::device
                                                           : Kind::shared);
}
