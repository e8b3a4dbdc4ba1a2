//===- ListedMemory.cpp - Allocations that a launch must name -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ListedMemory.h"
#include <cstring>

namespace scythe::runtime::opencl {

void ListedMemory::add(const void *Start, std::size_t Bytes,
                       MemoryHandle Buffer) {
  const std::lock_guard Guard(Lock);
  ByAddress[reinterpret_cast<std::uintptr_t>(Start)] = {Bytes, Buffer};
  ++Changes;
}

MemoryHandle ListedMemory::remove(const void *Start) {
  const std::lock_guard Guard(Lock);
  ++Changes;
  return ByAddress.extract(reinterpret_cast<std::uintptr_t>(Start))
      .mapped()
      .Buffer;
}

ListedMemory::Place ListedMemory::find(const void *Pointer) {
  const auto Address = reinterpret_cast<std::uintptr_t>(Pointer);
  const std::lock_guard Guard(Lock);
  const auto Found = ByAddress.lower_bound(Address);
  if (Found == ByAddress.end() || Address - Found->first >= Found->second.Bytes)
    return {};
  return {true, Found->second.Buffer, Address - Found->first};
}

std::unique_lock<std::mutex>
ListedMemory::allowIndirectAccess(KernelHandle Kernel, std::uint64_t &Told) {
  std::unique_lock Guard(Lock);
  if (Told == Changes)
    return Guard;
  std::vector<std::uintptr_t> Starts;
  Starts.reserve(ByAddress.size());
  for (const auto &Entry : ByAddress)
    Starts.push_back(Entry.first);
  const Status Result = Calls.SetKernelExecInfo(
      Kernel, ListName, Starts.size() * sizeof(Starts[0]), Starts.data());
  // Older drivers refuse an empty list.
  if (!Starts.empty())
    check(Result, "let the kernel follow pointers");
  Told = Changes;
  return Guard;
}

Status ListedMemory::fillOnHost(QueueHandle Queue, void *To,
                                const void *Pattern, std::size_t PatternBytes,
                                std::size_t Bytes) const {
  const Status Result = Calls.Finish(Queue);
  for (std::size_t At = 0; Result == Success && At < Bytes; At += PatternBytes)
    std::memcpy(static_cast<char *>(To) + At, Pattern, PatternBytes);
  return Result;
}

} // namespace scythe::runtime::opencl
