//===- Handler.cpp - The handler class ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/Allocations.h"
#include "core/CommandGroup.h"

using namespace scythe::runtime;
using Shape = __scythe::__launch_shape;

static void checkPointer(const void *Pointer, std::size_t Size) {
  if (!Pointer && Size != 0)
    raise(errc::invalid, "a copy or fill of " + std::to_string(Size) +
                             " bytes was given a null pointer");
}

/// Whether \p Start is ordinary host memory. Throws if the bytes run past the
/// end of a USM allocation.
static bool isOrdinaryMemory(const void *Start, std::size_t Size) {
  checkPointer(Start, Size);
  const std::optional<Allocation> Holder = immortal<Allocations>().find(Start);
  if (!Holder)
    return Size != 0;
  const std::size_t Offset =
      static_cast<const char *>(Start) - Holder->Memory.Data;
  if (Size > Holder->Size - Offset)
    raise(errc::invalid, "a copy or fill of " + std::to_string(Size) +
                             " bytes, at offset " + std::to_string(Offset) +
                             ", runs past the end of a USM allocation of " +
                             std::to_string(Holder->Size) + " bytes");
  return false;
}

/// Code ported from CUDA counts on a copy being done with ordinary host memory
/// when the call returns.
static void noteSource(CommandGroup &Group, const void *From,
                       std::size_t Size) {
  Group.Work.WantsToBlock |= isOrdinaryMemory(From, Size) &&
                             !Group.Queue.Device.Info.StagesHostSources;
}

namespace sycl {

void handler::depends_on(const __scythe::__event_list &Events) {
  CommandGroup::of(*this).dependOn(Events);
}
void handler::__begin_command() { CommandGroup::of(*this).beginCommand(); }
void handler::__require(const __scythe::__accessor_core &Accessor) {
  CommandGroup::of(*this).require(Accessor);
}
void handler::__add_host_work(HostWork Work) {
  CommandGroup::of(*this).Work.OnHost.push_back(std::move(Work));
}

void *handler::__scratch(std::size_t Size) {
  return CommandGroup::of(*this).scratch(Size);
}
unsigned *handler::__zeroed_counter() {
  return CommandGroup::of(*this).Queue.Commands->Stream.counter();
}
void *handler::__host_memory(std::size_t Size) {
  return CommandGroup::of(*this).hostMemory(Size);
}
device handler::__device() const {
  return device(share(CommandGroup::of(*this).Queue.Device));
}

void handler::__add_kernel(const __scythe::__kernel_call &Call,
                           const Shape &Range) {
  __begin_command();
  __append_kernel(Call, Range);
}

void handler::__append_kernel(const __scythe::__kernel_call &Call,
                              const Shape &Range) {
  CommandGroup::of(*this).addKernel(bindingOf(Call), Call.__object,
                                    Call.__object_size, Range);
}

void handler::__add_kernel_object(const kernel &Kernel,
                                  __scythe::__launch_kind Kind, int Dims,
                                  const Shape &Range) {
  KernelRecord &Record = *implOf<KernelImpl>(Kernel).Record;
  const KernelEntry &Entry = Record.Entry;
  if (Entry.__param_count != 0 || Entry.__site_count != 0)
    __refuse_arguments();
  if (Entry.__kind != Kind || static_cast<int>(Entry.__dimensions) != Dims)
    raise(errc::invalid,
          Record.describe() + " was compiled for another kind of range");
  __begin_command();
  const std::vector<unsigned char> Empty(Entry.__object_size);
  CommandGroup::of(*this).addKernel({Record, {}}, Empty.data(), Empty.size(),
                                    Range);
}

void handler::__refuse_arguments() {
  raise(errc::feature_not_supported,
        "the arguments of a sycl::kernel cannot be set one by one; launch its "
        "lambda or functor after handler::use_kernel_bundle");
}

void handler::memcpy(void *To, const void *From, std::size_t Size) {
  CommandGroup &Group = CommandGroup::of(*this);
  Group.beginCommand();
  Group.Work.WantsToBlock = isOrdinaryMemory(To, Size);
  noteSource(Group, From, Size);
  Group.addCopy(Region::contiguous(To, Size), Region::contiguous(From, Size));
}

void handler::memset(void *To, int Value, std::size_t Size) {
  const auto Byte = static_cast<unsigned char>(Value);
  __fill(To, &Byte, 1, Size);
}

void handler::__fill(void *To, const void *Pattern, std::size_t Size,
                     std::size_t Count) {
  CommandGroup &Group = CommandGroup::of(*this);
  Group.beginCommand();
  std::size_t Total = 0;
  if (__builtin_mul_overflow(Size, Count, &Total))
    raise(errc::invalid, "the size of a fill does not fit in a size_t");
  Group.Work.WantsToBlock = isOrdinaryMemory(To, Total);
  Group.addFill(Region::contiguous(To, Total), Pattern, Size);
}

void handler::prefetch(const void *Start, std::size_t Size) {
  CommandGroup &Group = CommandGroup::of(*this);
  Group.beginCommand();
  if (Size != 0)
    Group.Work.Steps.emplace_back(PrefetchStep{Start, Size});
}

// The meaning of advice is each device's to define, and none defines any.
void handler::mem_advise(const void *, std::size_t, int) { __begin_command(); }

static Region regionOf(CommandGroup &Group, const CommandGroup::Accessor &Core,
                       const __scythe::__window &Box) {
  Group.require(Core);
  return Region::of(Core.__buffer ? Group.addressOf(Core) : nullptr, Box);
}

void handler::__copy(const __operand &To, const __operand &From) {
  CommandGroup &Group = CommandGroup::of(*this);
  Group.beginCommand();
  Region Target{}, Source{};
  if (To.__accessor)
    Target = regionOf(Group, *To.__accessor, To.__box);
  if (From.__accessor) {
    Source = regionOf(Group, *From.__accessor, From.__box);
  } else {
    Source = Region::contiguous(From.__pointer, Target.size());
    noteSource(Group, Source.Start, Source.size());
  }
  if (!To.__accessor) {
    Target = Region::contiguous(To.__pointer, Source.size());
    checkPointer(Target.Start, Target.size());
  }
  if (Target.size() < Source.size())
    raise(errc::invalid, "a copy of " + std::to_string(Source.size()) +
                             " bytes has an accessor of only " +
                             std::to_string(Target.size()) +
                             " bytes as its destination");
  Group.addCopy(Target, Source);
}

void handler::__fill(const __operand &To, const void *Pattern) {
  CommandGroup &Group = CommandGroup::of(*this);
  Group.beginCommand();
  Group.addFill(regionOf(Group, *To.__accessor, To.__box), Pattern,
                To.__box.__element_size);
}

void handler::use_kernel_bundle(
    const kernel_bundle<bundle_state::executable> &Public) {
  CommandGroup &Group = CommandGroup::of(*this);
  auto &Bundle = implOf<BundleImpl>(Public);
  if (Bundle.Context.get() != Group.Queue.Context.get())
    raise(errc::invalid, "a kernel bundle was used by a queue of another "
                         "context");
  if (!Group.Bundle && !Group.Values.empty())
    raise(errc::invalid, "use_kernel_bundle cannot follow "
                         "set_specialization_constant in a command group");
  Group.Bundle = Bundle;
  Group.Values = Bundle.Values;
}

static Constants &ownConstants(const handler &Handler) {
  CommandGroup &Group = CommandGroup::of(Handler);
  if (Group.Bundle)
    raise(errc::invalid, "a command group that uses a kernel bundle takes its "
                         "specialization constants from that bundle");
  return Group.Values;
}

void handler::__set_constant(unsigned long Key, const void *Value,
                             std::size_t Size) {
  ownConstants(*this).set(Key, Value, Size);
}
const void *handler::__constants() const { return ownConstants(*this).data(); }

} // namespace sycl
