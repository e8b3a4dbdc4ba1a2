//===- StackArena.h - Memory for one submission -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// std::pmr::monotonic_buffer_resource does the same, but its destructor alone
/// took a twentieth of a launch.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STACKARENA_H
#define SCYTHE_SYCL_RUNTIME_CORE_STACKARENA_H

#include <functional>
#include <memory_resource>

namespace scythe::runtime {

/// Gives out its own bytes once, and then the heap's.
class StackArena final : public std::pmr::memory_resource {
  void *do_allocate(std::size_t Size, std::size_t Alignment) override {
    const std::size_t Start = (Used + Alignment - 1) & -Alignment;
    if (Alignment > RoomAlignment || Start + Size >= sizeof(Room))
      return std::pmr::new_delete_resource()->allocate(Size, Alignment);
    Used = Start + Size;
    return Room + Start;
  }
  void do_deallocate(void *Data, std::size_t Size,
                     std::size_t Alignment) override {
    if (std::less<void *>()(Data, Room) ||
        !std::less<void *>()(Data, Room + sizeof(Room)))
      std::pmr::new_delete_resource()->deallocate(Data, Size, Alignment);
  }
  bool do_is_equal(const memory_resource &Other) const noexcept override {
    return this == &Other;
  }

  static constexpr std::size_t RoomAlignment = 64;
  std::size_t Used = 0;
  alignas(RoomAlignment) unsigned char Room[2048];
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STACKARENA_H
