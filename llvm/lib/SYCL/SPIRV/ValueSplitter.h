//===- ValueSplitter.h - Holds one value in several -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_LLVM_LIB_SYCL_SPIRV_VALUESPLITTER_H
#define SCYTHE_LLVM_LIB_SYCL_SPIRV_VALUESPLITTER_H

#include "llvm/IR/IRBuilder.h"

namespace llvm::scythe::spirv {

/// Replaces the values of some types by lists of parts. It walks a function and
/// deals with phis and selects; a subclass rewrites the other instructions.
class ValueSplitter {
public:
  explicit ValueSplitter(Module &M)
      : B(M.getContext()), Layout(M.getDataLayout()), M(M) {}
  virtual ~ValueSplitter() = default;

  void run();

protected:
  using Parts = SmallVector<Value *, 4>;

  virtual bool isSplit(Type *T) const = 0;
  /// By default, whether \p I makes or uses a value that is split.
  virtual bool needsRewriting(const Instruction &I) const;
  /// Nothing if the constant cannot be taken apart.
  virtual std::optional<Parts> splitConstant(Constant *C) = 0;
  /// The parts of the result of \p I, or nothing if it cannot be rewritten.
  virtual std::optional<Parts> rewrite(Instruction &I) = 0;

  /// A value that is not split is its own only part.
  Parts partsOf(Value *V);
  Parts poisonParts(Type *T) { return partsOf(PoisonValue::get(T)); }
  /// These access a piece of what \p Whole loads or stores.
  Value *loadPiece(LoadInst &Whole, Type *Piece, uint64_t Offset);
  void storePiece(StoreInst &Whole, Value *Piece, uint64_t Offset);

  IRBuilder<> B;
  const DataLayout &Layout;

private:
  void split(Function &F);
  Parts partsOfResult(Instruction &I);
  Value *addressAt(Value *Base, uint64_t Offset);

  Module &M;
  DenseMap<Value *, Parts> Known;
  Instruction *Current = nullptr;
};

} // namespace llvm::scythe::spirv

#endif // SCYTHE_LLVM_LIB_SYCL_SPIRV_VALUESPLITTER_H
