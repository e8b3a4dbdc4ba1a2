//===- Buffers.cpp - Buffers and accessors --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Boundary.h"
#include "core/CommandGroup.h"

using namespace scythe::runtime;

namespace {
/// What all copies of a host accessor share.
struct HostLock : Object {
  HostLock(BufferImpl &Buffer, const Access &Use) : Buffer(Buffer), Held(Use) {}

  const Ref<BufferImpl> Buffer;
  const HostAccess Held;
};
} // namespace

/// Throws if the window is not inside its buffer.
static std::size_t byteOffsetOf(const __scythe_window &Box, const char *Kind) {
  std::size_t Offset = 0;
  for (int D = 0; D < Box.__dims; ++D) {
    if (Box.__range[D] > Box.__whole[D] ||
        Box.__offset[D] > Box.__whole[D] - Box.__range[D])
      raise(errc::invalid, std::string(Kind) + " with range " +
                               std::to_string(Box.__range[D]) + " and offset " +
                               std::to_string(Box.__offset[D]) +
                               " in dimension " + std::to_string(D) +
                               " does not fit its buffer's range of " +
                               std::to_string(Box.__whole[D]));
    Offset = Offset * Box.__whole[D] + Box.__offset[D];
  }
  return Offset * Box.__element_size;
}

static Ref<BufferImpl> makeViewOf(BufferImpl &Parent) {
  auto View = Ref<BufferImpl>::make();
  View->Parent = Parent;
  View->Memory = Parent.Memory;
  View->Offset = Parent.Offset;
  View->Size = Parent.Size;
  View->IsSubBuffer = Parent.IsSubBuffer;
  View->Options = Parent.Options;
  return View;
}

/// A reinterpreted buffer writes back where and when its original does.
static BufferImpl &originalOf(Object *Public) {
  BufferImpl *Buffer = &implOf<BufferImpl>(Public);
  while (Buffer->Parent && Buffer->Parent->IsSubBuffer == Buffer->IsSubBuffer)
    Buffer = Buffer->Parent.get();
  return *Buffer;
}

/// For a buffer whose results will not go to the memory it was given.
static void spareUserMemory(const BufferImpl &Buffer) {
  if (!Buffer.IsSubBuffer && !Buffer.Options.has(PropertyId::__use_host_ptr) &&
      !Buffer.Options.has(PropertyId::__use_mutex))
    Buffer.Memory->spareUserMemory();
}

__scythe_status __scythe_buffer_create(const __scythe_buffer *Given,
                                       Object **Result) noexcept {
  Callback Owner(Given->__source.__owner), Allocator(Given->__allocator);
  return guarded([&] {
    auto Buffer = Ref<BufferImpl>::make();
    Buffer->Size = byteSizeOf(checkedSize(*Given).__box);
    Buffer->Options = Given->__properties;
    Buffer->Memory = Ref<Storage>::make(
        Buffer->Size, Given->__alignment, Given->__source.__what,
        Given->__source.__data, share(std::move(Owner)), std::move(Allocator));
    *Result = Buffer.leak();
  });
}

static Ref<BufferImpl> makeSubBuffer(BufferImpl &Parent,
                                     const __scythe_window &Box) {
  if (Parent.IsSubBuffer)
    raise(errc::invalid, "a sub-buffer cannot be made from a sub-buffer");
  const std::size_t Offset = byteOffsetOf(Box, "a sub-buffer");
  if (Region::of(nullptr, Box).rowCount() > 1)
    raise(errc::invalid, "a sub-buffer must be contiguous in its buffer");
  Ref<BufferImpl> View = makeViewOf(Parent);
  View->Offset = Offset;
  View->Size = byteSizeOf(Box);
  View->IsSubBuffer = true;
  return View;
}

static Ref<BufferImpl> reinterpret(BufferImpl &Original, std::size_t Size) {
  if (Size != Original.Size)
    raise(errc::invalid, "a buffer of " + std::to_string(Original.Size) +
                             " bytes cannot be reinterpreted as one of " +
                             std::to_string(Size));
  return makeViewOf(Original);
}

__scythe_status __scythe_buffer_view(Object *Of, const __scythe_window *Box,
                                     Object **Result) noexcept {
  return guarded([&] {
    *Result = (Box->__offset ? makeSubBuffer(implOf<BufferImpl>(Of), *Box)
                             : reinterpret(originalOf(Of), byteSizeOf(*Box)))
                  .leak();
  });
}

bool scythe::runtime::answer(BufferImpl &Buffer, Query &Q) {
  switch (Q.Id) {
  case named("buffer::is_sub_buffer"):
    return Q.give(Buffer.IsSubBuffer);
  case named("buffer::byte_size"):
    return Q.give(Buffer.Size);
  default:
    return answer(Buffer.Options, Q);
  }
}

__scythe_status __scythe_buffer_set_write_back(Object *Of,
                                               bool IsWanted) noexcept {
  return guarded([&] {
    BufferImpl &Buffer = originalOf(Of);
    Buffer.When =
        IsWanted ? BufferImpl::WriteBack::Always : BufferImpl::WriteBack::Never;
    if (!IsWanted)
      spareUserMemory(Buffer);
  });
}

__scythe_status
__scythe_buffer_set_final_data(Object *Of,
                               const __scythe_callback *Given) noexcept {
  Callback Writer(*Given);
  return guarded([&] {
    BufferImpl &Buffer = originalOf(Of);
    Buffer.HasFinalData = true;
    Buffer.FinalData = share(std::move(Writer));
    spareUserMemory(Buffer);
  });
}

__scythe_status __scythe_accessor_attach(Accessor *Core, Object *To,
                                         Object *Group,
                                         const __scythe_window *Box,
                                         __scythe_properties Options) noexcept {
  return guarded([&] {
    auto &Buffer = implOf<BufferImpl>(To);
    Word Flags = Core->__identity;
    if (Options.__present & Properties::bitOf(PropertyId::__no_init)) {
      if (!(Flags & Accessor::__writes))
        raise(errc::invalid, "a read-only accessor cannot have no_init");
      Flags |= Accessor::__no_init;
    }
    const std::size_t Offset =
        Buffer.Offset + byteOffsetOf(*Box, "an accessor");
    if (byteSizeOf(*Box) == Buffer.Size)
      Flags |= Accessor::__covers_buffer;
    if (!Group)
      Flags |= Accessor::__placeholder;
    if ((Flags & Accessor::__writes) && !Buffer.Memory->MayBeWritten)
      Buffer.Memory->MayBeWritten = true;
    // If the host has no room, this still tells the offset in a device's copy.
    const Word Host = wordOf(Buffer.Memory->hostAddress());
    // NOLINTNEXTLINE(performance-no-int-to-ptr)
    *Core = {reinterpret_cast<void *>(Host + Offset), wordOf(&Buffer),
             newAccessorIdentity() | Flags};
    if (Group)
      static_cast<CommandGroup &>(*Group).Contents.require(*Core);
  });
}

__scythe_status __scythe_accessor_lock(const Accessor *Core,
                                       const __scythe_window *Box,
                                       Object **Result) noexcept {
  return guarded([&] {
    BufferImpl &Buffer = bufferOf(*Core);
    Buffer.Memory->addressAt(nullptr);
    Access Use = accessOf(*Core);
    narrow(Use, *Core, Region::of(nullptr, *Box));
    *Result = new HostLock(Buffer, Use);
  });
}
