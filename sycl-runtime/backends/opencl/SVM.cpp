//===- SVM.cpp - Shared virtual memory ------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The host must map coarse-grained memory to touch it, so that serves only as
/// device memory. Host and shared allocations need the fine-grained kind.
//===----------------------------------------------------------------------===//

#include "ListedMemory.h"
#include <set>

namespace scythe::runtime::opencl {

static constexpr Bits CoarseGrained = 1, FineGrained = 2, HasAtomics = 8;

namespace {

class SVM final : public ListedMemory {
public:
  SVM(OpenCLDevice &Owner, Bits Features)
      : ListedMemory(Owner, Query::SVMPointers), Features(Features) {}

  void describe(DeviceInfo &Info) const override {
    Info.HasHostAllocations = Info.HasSharedAllocations =
        Features & FineGrained;
    Info.HasHostAtomics = Info.HasSharedAtomics =
        (Features & FineGrained) && (Features & HasAtomics);
  }

  void *allocate(MemoryKind Kind, std::size_t Bytes) override {
    constexpr Bits ReadWrite = 1, Fine = 1 << 10, WithAtomics = 1 << 11;
    Bits Flags = ReadWrite;
    if (Kind != MemoryKind::Device)
      Flags |= Features & HasAtomics ? Fine | WithAtomics : Fine;
    void *Memory =
        Calls.SVMAlloc(Owner.context(), Flags, Bytes, DriverAlignment);
    if (Memory)
      add(Memory, Bytes);
    return Memory;
  }

  void deallocate(void *Memory) override {
    remove(Memory);
    // Pending kernels were given the allocation, though they do not touch it.
    const std::lock_guard Guard(QueuesLock);
    for (QueueHandle Queue : Queues)
      Calls.Finish(Queue);
    Calls.SVMFree(Owner.context(), Memory);
  }

  Status copy(QueueHandle Queue, void *To, const void *From,
              std::size_t Bytes) override {
    return Calls.EnqueueSVMMemcpy(Queue, /*Blocking=*/0, To, From, Bytes, 0,
                                  nullptr, nullptr);
  }
  Status fill(QueueHandle Queue, void *To, const void *Pattern,
              std::size_t PatternBytes, std::size_t Bytes) override {
    if (!find(To).IsListed)
      return fillOnHost(Queue, To, Pattern, PatternBytes, Bytes);
    return Calls.EnqueueSVMMemFill(Queue, To, Pattern, PatternBytes, Bytes, 0,
                                   nullptr, nullptr);
  }

  Status setPointer(KernelHandle Kernel, unsigned Index,
                    const void *Pointer) override {
    return Calls.SetKernelArgSVMPointer(Kernel, Index, Pointer);
  }

  void addQueue(QueueHandle Queue) override {
    const std::lock_guard Guard(QueuesLock);
    Queues.insert(Queue);
  }
  void removeQueue(QueueHandle Queue) override {
    const std::lock_guard Guard(QueuesLock);
    Queues.erase(Queues.find(Queue));
  }

private:
  const Bits Features;
  std::mutex QueuesLock;
  /// The program may have given us one queue twice.
  std::multiset<QueueHandle> Queues;
};

} // namespace

std::unique_ptr<MemoryModel> createSVM(OpenCLDevice &Owner) {
  const Driver &Calls = Owner.Calls;
  const Bits Features = Owner.value<Bits>(Query::SVMFeatures);
  if ((Features & CoarseGrained) && Calls.SVMAlloc && Calls.SVMFree &&
      Calls.SetKernelArgSVMPointer && Calls.EnqueueSVMMemcpy &&
      Calls.EnqueueSVMMemFill)
    return std::make_unique<SVM>(Owner, Features);
  return nullptr;
}

} // namespace scythe::runtime::opencl
