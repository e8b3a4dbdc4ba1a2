//===- ObjectUses.h - How a kernel uses its object --------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Finds which bytes of the kernel object each use of its address can reach, so
/// that an entry point rebuilds as little of it as possible.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_OBJECTUSES_H
#define SCYTHE_SYCL_COMMON_OBJECTUSES_H

#include "llvm/ADT/SmallVector.h"
#include <cstdint>

namespace llvm {
class Argument;
class Use;
} // namespace llvm

namespace llvm::scythe {

struct ByteRange {
  int64_t Begin, End;

  int64_t size() const { return End - Begin; }
  bool overlaps(ByteRange Other) const {
    return Begin < Other.End && Other.Begin < End;
  }
  bool covers(ByteRange Other) const {
    return Begin <= Other.Begin && Other.End <= End;
  }
};

/// A use of the address of the byte at \c Offset.
struct ObjectUse {
  Use *Operand;
  int64_t Offset;
  ByteRange Reach;
};

struct ObjectUses {
  /// Loads, and copies of a constant size. Each reaches just what it reads.
  SmallVector<ObjectUse, 16> Reads;
  /// Every other use. It may reach all the subobject that its address is in.
  SmallVector<ObjectUse, 4> Addresses;
};

ObjectUses findObjectUses(Argument &Object, int64_t ObjectSize);

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_OBJECTUSES_H
