//===- Buffers.cpp - Buffers and accessors --------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "core/CommandGroup.h"

using namespace scythe::runtime;

namespace {
/// What all copies of a host accessor share.
struct HostLock : Object {
  explicit HostLock(const __scythe::__accessor_core &Accessor)
      : Buffer(bufferOf(Accessor)), Held(accessOf(Accessor)) {}

  const Ref<BufferImpl> Buffer;
  const HostAccess Held;
};
} // namespace

/// Saturates, so that an impossible size stays impossible.
static std::size_t byteSizeOf(std::size_t ElementSize, const std::size_t *Range,
                              int Dims) {
  std::size_t Size = ElementSize;
  for (int D = 0; D < Dims; ++D)
    if (__builtin_mul_overflow(Size, Range[D], &Size))
      Size = SIZE_MAX;
  return Size;
}

static std::size_t byteSizeOf(const __scythe::__window &Box) {
  return byteSizeOf(Box.__element_size, Box.__range, Box.__dims);
}

/// Throws if the window is not inside its buffer.
static std::size_t byteOffsetOf(const __scythe::__window &Box,
                                const char *Kind) {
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
static BufferImpl &originalOf(const __scythe::__buffer_base &Public) {
  BufferImpl *Buffer = &implOf<BufferImpl>(Public);
  while (Buffer->Parent && Buffer->Parent->IsSubBuffer == Buffer->IsSubBuffer)
    Buffer = Buffer->Parent.get();
  return *Buffer;
}

/// For a buffer whose results will not go to the memory it was given.
static void spareUserMemory(const BufferImpl &Buffer) {
  if (!Buffer.IsSubBuffer && !Buffer.Options.__has(PropertyId::use_host_ptr) &&
      !Buffer.Options.__has(PropertyId::use_mutex))
    Buffer.Memory->spareUserMemory();
}

namespace __scythe {

void __buffer_base::__create(const __window &Box, std::size_t Alignment,
                             __buffer_source Source,
                             Storage::Allocator Allocator,
                             const sycl::property_list &List) {
  const auto Buffer = Ref<BufferImpl>::make();
  Buffer->Size = byteSizeOf(Box);
  Buffer->Options = List.__properties();
  Buffer->Memory = Ref<Storage>::make(Buffer->Size, Alignment,
                                      std::move(Source), std::move(Allocator));
  __impl = share(*Buffer).__impl;
}

void __buffer_base::__create_sub_buffer(const __buffer_base &Public,
                                        const __window &Box) {
  auto &Parent = implOf<BufferImpl>(Public);
  if (Parent.IsSubBuffer)
    raise(errc::invalid, "a sub-buffer cannot be made from a sub-buffer");
  const std::size_t Offset = byteOffsetOf(Box, "a sub-buffer");
  if (Region::of(nullptr, Box).rowCount() > 1)
    raise(errc::invalid, "a sub-buffer must be contiguous in its buffer");
  const Ref<BufferImpl> View = makeViewOf(Parent);
  View->Offset = Offset;
  View->Size = byteSizeOf(Box);
  View->IsSubBuffer = true;
  __impl = share(*View).__impl;
}

void __buffer_base::__reinterpret(const __buffer_base &Original,
                                  std::size_t Size) {
  const Ref<BufferImpl> View = makeViewOf(originalOf(Original));
  if (Size != View->Size)
    raise(errc::invalid, "a buffer of " + std::to_string(View->Size) +
                             " bytes cannot be reinterpreted as one of " +
                             std::to_string(Size));
  __impl = share(*View).__impl;
}

bool __buffer_base::is_sub_buffer() const {
  return implOf<BufferImpl>(*this).IsSubBuffer;
}

const Properties &__buffer_base::__properties() const noexcept {
  return implOf<BufferImpl>(*this).Options;
}

void __buffer_base::set_write_back(bool IsWanted) {
  BufferImpl &Buffer = originalOf(*this);
  Buffer.When =
      IsWanted ? BufferImpl::WriteBack::Always : BufferImpl::WriteBack::Never;
  if (!IsWanted)
    spareUserMemory(Buffer);
}

void __buffer_base::__set_final_data(__callback<const void *> Writer) {
  BufferImpl &Buffer = originalOf(*this);
  Buffer.HasFinalData = true;
  Buffer.FinalData = std::move(Writer);
  spareUserMemory(Buffer);
}

void __accessor_core::__attach(const __buffer_base &Public,
                               sycl::handler *Handler, const __window &Box,
                               unsigned long Flags,
                               const sycl::property_list &List) {
  auto &Buffer = implOf<BufferImpl>(Public);
  if (List.__properties().__has(PropertyId::no_init)) {
    if (!(Flags & __writes))
      raise(errc::invalid, "a read-only accessor cannot have no_init");
    Flags |= __no_init;
  }
  const std::size_t Offset = Buffer.Offset + byteOffsetOf(Box, "an accessor");
  if (byteSizeOf(Box) == Buffer.Size)
    Flags |= __covers_buffer;
  if (!Handler)
    Flags |= __placeholder;

  // If the host has no room, this still tells the offset in a device's copy.
  const auto Host =
      reinterpret_cast<std::uintptr_t>(Buffer.Memory->hostAddress());
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  __data = reinterpret_cast<void *>(Host + Offset);
  __buffer = reinterpret_cast<unsigned long>(&Buffer);
  __identity = newAccessorIdentity() | Flags;
  if (Handler)
    CommandGroup::of(*Handler).require(*this);
}

__handle __accessor_core::__lock_on_host() {
  bufferOf(*this).Memory->addressAt(nullptr);
  return __handle(new HostLock(*this));
}

void __local_core::__reserve(sycl::handler &Handler, std::size_t ElementSize,
                             std::size_t Alignment, const std::size_t *Range,
                             int Dims) {
  __offset = CommandGroup::of(Handler).reserveLocalMemory(
      byteSizeOf(ElementSize, Range, Dims), Alignment);
  __identity = newAccessorIdentity();
}

} // namespace __scythe
