//===- BufferAddresses.cpp - cl_ext_buffer_device_address -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each allocation is a buffer that stays at one address of the device. The
/// host cannot touch it, so there is only device memory.
//===----------------------------------------------------------------------===//

#include "ListedMemory.h"
#include <cerrno>
#include <cstring>
#include <sys/mman.h>

namespace scythe::runtime::opencl {

/// A pointer alone says where its memory is, but the device knows nothing of
/// the addresses that the host or another device uses. So we take them from
/// those for good. False if it is too late for that.
static bool claimAddresses(std::uintptr_t Start, std::size_t Bytes,
                           DeviceHandle For) {
  constexpr std::uintptr_t Chunk = 1 << 20;
  static std::mutex Lock;
  static auto &Owners = *new std::map<std::uintptr_t, DeviceHandle>;
  const std::lock_guard Guard(Lock);
  for (auto Index = Start / Chunk; Index <= (Start + Bytes - 1) / Chunk;
       ++Index) {
    // After any other failure, the host cannot have that address at all.
    if (!Owners.count(Index) &&
        mmap(fromNative<void *>(Index * Chunk), Chunk, PROT_NONE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED_NOREPLACE,
             -1, 0) == MAP_FAILED &&
        errno == EEXIST)
      return false;
    if (Owners.try_emplace(Index, For).first->second != For)
      return false;
  }
  return true;
}

namespace {

class BufferAddresses final : public ListedMemory {
public:
  explicit BufferAddresses(OpenCLDevice &Owner)
      : ListedMemory(Owner, Query::DevicePointers) {}

  void describe(DeviceInfo &Info) const override {
    Info.HasHostAllocations = Info.HasSharedAllocations = false;
  }

  void *allocate(MemoryKind, std::size_t Bytes) override {
    constexpr Bits ReadWrite = 1, Properties[] = {/*HasAddress=*/0x5000, 1, 0};
    MemoryHandle Buffer = Calls.CreateBufferWithProperties(
        Owner.context(), Properties, ReadWrite, Bytes, nullptr, nullptr);
    if (!Buffer)
      return nullptr;
    const std::uintptr_t Address = addressOf(Buffer);
    // A CPU's addresses are the host's own.
    if (!Address || (Owner.Info.Kind != DeviceKind::CPU &&
                     !claimAddresses(Address, Bytes, Owner.Handle))) {
      Calls.ReleaseMemObject(Buffer);
      if (!Address)
        return nullptr;
      throw Error(Error::MemoryAllocation,
                  "the driver gives an address that the host or another "
                  "device uses; choose one device with ONEAPI_DEVICE_SELECTOR, "
                  "or use a driver that has shared virtual memory");
    }
    add(fromNative<void *>(Address), Bytes, Buffer);
    return fromNative<void *>(Address);
  }
  void deallocate(void *Memory) override {
    Calls.ReleaseMemObject(remove(Memory));
  }

  Status copy(QueueHandle Queue, void *To, const void *From,
              std::size_t Bytes) override {
    const Place Target = find(To), Source = find(From);
    if (Target.Buffer && Source.Buffer)
      return Calls.EnqueueCopyBuffer(Queue, Source.Buffer, Target.Buffer,
                                     Source.Offset, Target.Offset, Bytes, 0,
                                     nullptr, nullptr);
    if (Target.Buffer)
      return Calls.EnqueueWriteBuffer(Queue, Target.Buffer, /*Blocking=*/0,
                                      Target.Offset, Bytes, From, 0, nullptr,
                                      nullptr);
    if (Source.Buffer)
      return Calls.EnqueueReadBuffer(Queue, Source.Buffer, /*Blocking=*/0,
                                     Source.Offset, Bytes, To, 0, nullptr,
                                     nullptr);
    const Status Result = Calls.Finish(Queue);
    if (Result == Success)
      std::memmove(To, From, Bytes);
    return Result;
  }
  Status fill(QueueHandle Queue, void *To, const void *Pattern,
              std::size_t PatternBytes, std::size_t Bytes) override {
    const Place Target = find(To);
    if (!Target.Buffer)
      return fillOnHost(Queue, To, Pattern, PatternBytes, Bytes);
    return Calls.EnqueueFillBuffer(Queue, Target.Buffer, Pattern, PatternBytes,
                                   Target.Offset, Bytes, 0, nullptr, nullptr);
  }

  Status setPointer(KernelHandle Kernel, unsigned Index,
                    const void *Pointer) override {
    if (!Pointer)
      return Calls.SetKernelArg(Kernel, Index, sizeof(MemoryHandle), nullptr);
    return Calls.SetKernelArgDevicePointerEXT(
        Kernel, Index, reinterpret_cast<std::uintptr_t>(Pointer));
  }

private:
  /// Zero if the buffer has none.
  std::uintptr_t addressOf(MemoryHandle Buffer) const {
    // There is one for each device of the context, which may be the program's.
    const auto Addresses = queryArray<std::uintptr_t>(
        Calls.GetMemObjectInfo, Buffer, Query::MemoryAddresses);
    if (Addresses.size() == 1)
      return Addresses.front();
    const auto Devices = queryArray<DeviceHandle>(
        interopCalls().GetContextInfo, Owner.context(), Query::ContextDevices);
    for (std::size_t I = 0; I < Devices.size() && I < Addresses.size(); ++I)
      if (Devices[I] == Owner.Handle)
        return Addresses[I];
    return 0;
  }
};

} // namespace

std::unique_ptr<MemoryModel> createBufferAddresses(OpenCLDevice &Owner) {
  const Driver &Calls = Owner.Calls;
  // The other calls are older than this one.
  if (Owner.hasExtension("cl_ext_buffer_device_address") &&
      Calls.SetKernelArgDevicePointerEXT && Calls.CreateBufferWithProperties)
    return std::make_unique<BufferAddresses>(Owner);
  return nullptr;
}

} // namespace scythe::runtime::opencl
