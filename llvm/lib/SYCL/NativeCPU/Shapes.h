//===- Shapes.h - How values differ between lanes ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_NATIVECPU_SHAPES_H
#define SCYTHE_LLVM_LIB_SYCL_NATIVECPU_SHAPES_H

#include "BlockSchedule.h"

namespace llvm::scythe::cpu {

/// A value is affine if each lane has \c Stride more than the lane before it.
struct Shape {
  enum Kind : uint8_t { Unknown, Affine, Varying };
  Kind Is = Unknown;
  /// The stride holds modulo 2^Bits. That is less than 64 if the value comes
  /// from a narrower integer that may have wrapped around. Such a "loose" shape
  /// only picks a way to access memory, which a test at run time then guards.
  uint8_t Bits = 64;
  /// The number of trailing zero bits that the first lane's value has.
  uint8_t LowZeros = 0;
  int64_t Stride = 0;

  bool isExact() const { return Is == Affine && Bits == 64; }
  bool isLoose() const { return Is == Affine && Bits < 64; }
  bool isUniform() const { return isExact() && Stride == 0; }
  bool operator==(const Shape &Other) const {
    return std::tie(Is, Bits, LowZeros, Stride) ==
           std::tie(Other.Is, Other.Bits, Other.LowZeros, Other.Stride);
  }
};

/// Finds the shape of each value of an item function, among the lanes that run
/// it together, and with that the branches that diverge. The function must be
/// in LCSSA form, and its stack slots must have room for every lane.
class Shapes {
public:
  Shapes(Function &Item, unsigned Width);

  Shape of(const Value *V) const;
  const BlockSchedule &schedule() const { return Schedule; }
  unsigned width() const { return Width; }

  /// Lets the next two functions answer for varying values too, whose lanes
  /// must then be tested.
  void guessStrides();
  std::optional<int64_t> likelyStrideOf(const Value *V) const;
  /// How many elements of \p Size bytes lie between the addresses of two
  /// neighbouring lanes; zero if that is unknown or is no small whole number.
  int stepOf(const Value *Pointer, uint64_t Size) const;

private:
  bool propagate();
  Shape infer(const Instruction &I) const;
  std::optional<int64_t> guess(const Instruction &I) const;
  Shape inferCall(const CallInst &Call) const;
  Shape inferAddress(const GetElementPtrInst &Address) const;
  Shape inferWithConstant(unsigned Opcode, Shape Left,
                          const APInt &Right) const;
  Shape alignedShapeOf(const Value *V) const;
  Shape extend(Shape Narrow, unsigned Bits) const;
  unsigned varyingBits(Shape Aligned) const;

  const DataLayout &Layout;
  const unsigned Width;
  BlockSchedule Schedule;
  DenseMap<const Value *, Shape> Known;
  DenseMap<const Value *, int64_t> Likely;
};

} // namespace llvm::scythe::cpu

#endif // SCYTHE_LLVM_LIB_SYCL_NATIVECPU_SHAPES_H
