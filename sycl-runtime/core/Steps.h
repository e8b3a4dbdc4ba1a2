//===- Steps.h - What a command asks of a device ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Steps hold addresses, not buffers: the scheduler keeps memory alive and in
/// place until the commands that use it are complete.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STEPS_H
#define SCYTHE_SYCL_RUNTIME_CORE_STEPS_H

#include "Registry.h"
#include <cstring>
#include <memory_resource>
#include <variant>

namespace scythe::runtime {

/// Aligned bytes. They start in a command group's arena on the stack, and a
/// copy is on the heap.
class Bytes {
public:
  Bytes(std::size_t Size, std::size_t Alignment,
        std::pmr::memory_resource &From)
      : From(&From), Size(Size), Alignment(Alignment),
        Data(static_cast<unsigned char *>(From.allocate(Size, Alignment))) {}
  Bytes(const Bytes &Other)
      : Bytes(Other.Size, Other.Alignment, *std::pmr::new_delete_resource()) {
    std::memcpy(Data, Other.Data, Size);
  }
  Bytes(Bytes &&Other) noexcept
      : From(Other.From), Size(Other.Size), Alignment(Other.Alignment),
        Data(std::exchange(Other.Data, nullptr)) {}
  Bytes &operator=(const Bytes &) = delete;
  ~Bytes() {
    if (Data)
      From->deallocate(Data, Size, Alignment);
  }

  unsigned char *data() const { return Data; }
  std::size_t size() const { return Size; }

private:
  std::pmr::memory_resource *From;
  std::size_t Size, Alignment;
  unsigned char *Data;
};

/// Planes of rows of bytes.
struct Region {
  static Region contiguous(const void *Start, std::size_t Size) {
    return {static_cast<char *>(const_cast<void *>(Start)), Size};
  }
  /// \p Start is the first element of the window.
  static Region of(char *Start, const __scythe::__window &Box);

  std::size_t rowCount() const { return Rows * Planes; }
  std::size_t size() const { return RowBytes * rowCount(); }
  char *row(std::size_t Index) const {
    return Start + Index / Rows * PlanePitch + Index % Rows * RowPitch;
  }

  char *Start;
  std::size_t RowBytes;
  std::size_t Rows = 1, RowPitch = 0, Planes = 1, PlanePitch = 0;
};

struct KernelStep {
  const LoadedKernel *Code;
  Size3 GlobalSize, GlobalOffset, GroupSize;
  std::uint64_t LocalBytes;
  Bytes Object;
};

/// Copies all of \c From, which is not empty.
struct CopyStep {
  Region To, From;
};

/// Each row of \c To is a whole number of patterns, and not empty.
struct FillStep {
  Region To;
  Bytes Pattern;
};

struct PrefetchStep {
  const void *Start;
  std::size_t Size;
};

using Step = std::variant<KernelStep, CopyStep, FillStep, PrefetchStep>;

class Lane;
/// The caller holds the lane's lock.
void enqueue(const Step &Work, Lane &Target);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STEPS_H
