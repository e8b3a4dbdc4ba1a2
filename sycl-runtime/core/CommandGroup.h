//===- CommandGroup.h - What a handler collects -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A command group names buffers and kernels, but holds no address and no code
/// of a device. So it can go to a second queue, or into a graph. It lives on
/// the stack of queue::submit, with an arena that keeps a usual one free of
/// allocations.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_COMMANDGROUP_H
#define SCYTHE_SYCL_RUNTIME_CORE_COMMANDGROUP_H

#include "Buffer.h"
#include "Bundle.h"
#include "StackArena.h"

namespace scythe::runtime {

using Shape = __scythe_launch_shape;
using NodeType = sycl::ext::oneapi::experimental::node_type;

struct DynamicParameter;

template <class T> const T &entryAs(const __scythe_entry &Head) {
  if (Head.__size != sizeof(T))
    raiseLaterRelease();
  return reinterpret_cast<const T &>(Head);
}

/// What handler::set_arg gives.
struct Argument {
  explicit Argument(const __scythe_argument_entry &Given);

  /// Whether it is a dynamic_local_accessor that has no offset yet.
  bool isUnplacedLocalMemory() const;

  unsigned Index;
  __scythe_argument_entry::__form Form;
  std::vector<unsigned char> Value;
  std::size_t LocalBytes;
  /// Null unless the argument is an accessor.
  Ref<BufferImpl> Buffer;
  /// If not null, the argument takes its value from this.
  Ref<DynamicParameter> Source;
};

struct DynamicParameter : Object {
  explicit DynamicParameter(Argument Current) : Current(std::move(Current)) {}

  std::mutex Lock;
  Argument Current;
};

struct KernelCommand {
  KernelCommand(KernelIdImpl &Id, std::pmr::memory_resource &Arena)
      : Id(&Id),
        Object(Id.Entry.__object_size, Id.Entry.__object_align, Arena) {}

  KernelIdImpl *Id;
  /// As the device lays it out.
  Bytes Object;
  /// For a sycl::kernel, all that it captures must be given as arguments.
  bool NeedsArguments = false;
};

struct NativeKernelCommand {
  Ref<KernelImpl> Kernel;
};

/// A side of a copy.
struct Operand {
  /// For an accessor, its start is null.
  Region Span;
  bool IsDeviceGlobal = false;
  Accessor Core = {};
};

struct CopyCommand {
  Operand To, From;
};

struct FillCommand {
  Operand To;
  Bytes Pattern;
};

struct HostCommand {
  __scythe_host_work_entry::__role Role;
  std::shared_ptr<const Callback> Work;
  const char *File;
  unsigned Line;
};

struct BarrierCommand {
  bool FollowsAll;
};

struct GraphCommand {
  Ref<Object> Executable;
};

/// The original uses the arena; a copy uses the heap.
struct GroupContents {
  struct Requirement {
    Accessor Core;
    Ref<BufferImpl> Buffer;
  };

  explicit GroupContents(std::pmr::memory_resource &Arena) : Required(&Arena) {}

  void require(const Accessor &Core);
  /// Returns the offset of that much local memory.
  std::uint64_t reserveLocalMemory(std::uint64_t Size, std::uint64_t Alignment);
  /// Gives each argument the value that its dynamic parameter has now.
  void settleArguments();
  bool hasOnlyItsAction() const {
    return Required.empty() && Arguments.empty() && !Bundle &&
           Epilogues.empty();
  }

  NodeType Type = NodeType::empty;
  std::variant<std::monostate, KernelCommand, NativeKernelCommand, CopyCommand,
               FillCommand, PrefetchStep, HostCommand, BarrierCommand,
               GraphCommand>
      Action;
  Shape Range;
  /// Sorted by identity.
  std::pmr::vector<Requirement> Required;
  std::vector<Argument> Arguments;
  std::uint64_t LocalBytes = 0;
  std::size_t ScratchBytes = 0;
  Constants Values;
  Ref<BundleImpl> Bundle;
  std::vector<HostWork> Epilogues;
  /// It holds memory that only its first queue's platform can use.
  bool HasStream = false;
  /// The log of a sycl::stream, where kernels cannot reach host memory.
  struct FetchedLog {
    char *OnHost, *OnDevice;
    std::size_t Bytes;
  };
  /// The epilogues own their memory.
  std::vector<FetchedLog> FetchedLogs;
};

class CommandGroup final : public Object {
public:
  /// \p Target is a queue or a graph.
  CommandGroup(Object &Target, ContextImpl &Context, DeviceImpl &Device);

  void dependOn(const __scythe_events &Events);
  void add(const __scythe_entry &Entry);
  /// Returns an empty __scythe::__stream_log.
  void *addStream(std::uint32_t Capacity);
  /// Throws if they come from a bundle.
  Constants &ownConstants();

  Object &Target;
  ContextImpl &Context;
  DeviceImpl &Device;
  StackArena Arena;
  GroupContents Contents{Arena};
  std::pmr::vector<Ref<Command>> After{&Arena};
  /// The queues of those events.
  std::pmr::vector<Ref<Timeline>> Followed{&Arena};

private:
  void setType(NodeType Type);
  template <class T> void setAction(NodeType Type, T &&Action);
  KernelCommand &setKernel(KernelIdImpl &Id, const Shape &Range);
  Operand operandOf(const __scythe_operand &Given);
  void add(const __scythe_kernel_entry &Call);
  void add(const __scythe_kernel_object_entry &Call);
  void add(const __scythe_copy_entry &Copy);
  void add(const __scythe_fill_entry &Fill);
  void add(const __scythe_host_work_entry &Given);
  void useBundle(BundleImpl &Bundle);
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_COMMANDGROUP_H
