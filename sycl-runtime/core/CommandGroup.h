//===- CommandGroup.h - What a handler has been asked for -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// It lives on the stack of queue::submit, with an arena that makes a usual
/// command group free of allocations.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_COMMANDGROUP_H
#define SCYTHE_SYCL_RUNTIME_CORE_COMMANDGROUP_H

#include "Buffer.h"
#include "Bundle.h"

namespace scythe::runtime {

/// What a sycl::queue stands for.
struct QueueImpl : Object {
  QueueImpl(ContextImpl &Context, DeviceImpl &Device,
            const sycl::async_handler &Handler, const Properties &Options);
  /// Hands the errors that are left to the handler.
  ~QueueImpl() override;

  const Ref<ContextImpl> Context;
  DeviceImpl &Device;
  const Properties Options;
  const Ref<Timeline> Commands;
};

class CommandGroup {
  alignas(64) unsigned char Stack[2048];
  std::pmr::monotonic_buffer_resource Arena{Stack, sizeof(Stack),
                                            std::pmr::new_delete_resource()};

public:
  using Accessor = __scythe::__accessor_core;

  // NOLINTNEXTLINE(*-member-init): the arena needs no initial value.
  explicit CommandGroup(QueueImpl &Queue) : Queue(Queue) {}
  static CommandGroup &of(const sycl::handler &Handler) {
    return *static_cast<CommandGroup *>(Handler.__group);
  }

  /// Throws if the group already has its one command.
  void beginCommand();
  void dependOn(const __scythe::__event_list &Events);
  void require(const Accessor &Core);
  /// The first element of an accessor, as the queue's device addresses it.
  char *addressOf(const Accessor &Core);
  /// Returns the offset of that much local memory.
  std::uint64_t reserveLocalMemory(std::uint64_t Size, std::uint64_t Alignment);
  char *scratch(std::size_t Size);
  /// Zeroed host USM that lives until the group is complete.
  void *hostMemory(std::size_t Size);

  void addKernel(const Binding &Kernel, const void *Object,
                 std::size_t ObjectSize, const __scythe::__launch_shape &Shape);
  void addCopy(const Region &To, const Region &From);
  void addFill(const Region &To, const void *Pattern, std::size_t Size);

  sycl::event submit();

  QueueImpl &Queue;
  Request Work{Arena};
  Constants Values;
  Ref<BundleImpl> Bundle;

private:
  struct Requirement {
    unsigned long Identity;
    Ref<BufferImpl> Buffer;
  };

  void bindSites(KernelStep &Launch, Array<__scythe::__site> Sites,
                 std::size_t Base);
  void bindAccessor(const KernelStep &Launch, unsigned char *Site);
  void bindLocalMemory(KernelStep &Launch, const unsigned char *Site) const;
  void uploadConstants();

  std::pmr::vector<Requirement> Required{&Arena};
  bool HasCommand = false;
  std::uint64_t LocalBytes = 0;
  std::size_t ScratchBytes = 0;
  char *DeviceConstants = nullptr;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_COMMANDGROUP_H
