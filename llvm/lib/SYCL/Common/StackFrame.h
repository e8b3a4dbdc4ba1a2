//===- StackFrame.h - What a recursive function keeps -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_COMMON_STACKFRAME_H
#define SCYTHE_SYCL_COMMON_STACKFRAME_H

#include "llvm/ADT/MapVector.h"
#include "llvm/IR/IRBuilder.h"

namespace llvm::scythe {

/// What each level of a recursion needs for itself: the variables that are in
/// memory, the number of the call that it waits for, and the values that it
/// needs after that call.
class StackFrame {
public:
  /// \p Current holds the address of the frame in use. \p Calls are the
  /// recursive ones, and each ends its block. \p Variables move into the frame.
  StackFrame(AllocaInst &Current, ArrayRef<CallInst *> Calls,
             ArrayRef<AllocaInst *> Variables);

  uint64_t size() const { return alignTo(Size, Alignment); }
  Align alignment() const { return Alignment; }
  Value *addressOfCallNumber(IRBuilderBase &B) const {
    return addressOf(B, CallNumberOffset);
  }

  /// Stores values before each call, and loads them after it. They then pass
  /// through the returned stack slots, which can be promoted once the calls
  /// have become jumps.
  SmallVector<AllocaInst *> saveLiveValues();

private:
  uint64_t allocate(uint64_t &End, uint64_t Bytes, Align Wanted);
  Value *addressOf(IRBuilderBase &B, uint64_t Offset) const;
  void moveIn(ArrayRef<AllocaInst *> Variables);
  void findCallsCrossedBy(Instruction &Defined);

  AllocaInst &Current;
  const DataLayout &Layout;
  MapVector<BasicBlock *, CallInst *> Calls;
  /// Each value that is live across calls, with those calls.
  MapVector<Instruction *, SmallVector<CallInst *, 2>> Live;
  uint64_t Size = 0, CallNumberOffset = 0;
  Align Alignment;
};

} // namespace llvm::scythe

#endif // SCYTHE_SYCL_COMMON_STACKFRAME_H
