//===- CacheSize.cpp - How much the processors can cache ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "CacheSize.h"
#include <algorithm>
#include <atomic>
#include <cpuid.h>
#include <unistd.h>

static std::uint64_t askProcessor() {
  const std::uint64_t Threads = std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L);
  std::uint64_t Largest = 0;
  // Intel's leaf and AMD's list the caches in the same form.
  for (const unsigned Leaf : {4U, 0x8000001dU})
    for (unsigned Index = 0, Kind, Shape, Sets, Unused;
         Index < 8 &&
         __get_cpuid_count(Leaf, Index, &Kind, &Shape, &Sets, &Unused) &&
         (Kind & 31) != 0;
         ++Index) {
      const std::uint64_t Ways = (Shape >> 22) + 1, Line = (Shape & 0xfff) + 1;
      const std::uint64_t Partitions = (Shape >> 12 & 0x3ff) + 1;
      const std::uint64_t Copies =
          (Threads - 1) / ((Kind >> 14 & 0xfff) + 1) + 1;
      Largest =
          std::max(Largest, Copies * Ways * Partitions * Line * (Sets + 1));
    }
  return Largest ? Largest : std::uint64_t(1) << 30;
}

std::uint64_t scythe::runtime::cpu::lastLevelCacheBytes() {
  // A guarded static could be left locked by a fork.
  static std::atomic<std::uint64_t> Known{0};
  if (Known == 0)
    Known = askProcessor();
  return Known;
}
