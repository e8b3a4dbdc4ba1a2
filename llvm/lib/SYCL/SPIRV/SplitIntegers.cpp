//===- SplitIntegers.cpp - Integers of unusual widths ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// They come from bit-fields, __int128, _BitInt and LLVM's own passes. A long
/// double that is only moved is treated as its bits, and arithmetic on i1 is
/// widened in the same way.
/// See test/Workarounds/LLVM/spirv-odd-integers.ll.
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "ValueSplitter.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

namespace {

/// The parts are limbs of 64 bits, the lowest first. Spare bits are zero.
class IntegerSplitter : public ValueSplitter {
public:
  IntegerSplitter(Module &M, Drivers For) : ValueSplitter(M), For(For) {}

private:
  bool isSplit(Type *T) const override {
    return (T->isIntegerTy() || T->isFloatingPointTy()) &&
           !isLegalScalar(T, For);
  }
  bool needsRewriting(const Instruction &I) const override;
  std::optional<Parts> splitConstant(Constant *C) override;
  std::optional<Parts> rewrite(Instruction &I) override;

  /// \p V, of any integer type, extended or cut to \p Count limbs.
  Parts limbsOf(Value *V, bool Signed, unsigned Count);
  /// The parts of a value of type \p T that has the low bits of \p Limbs.
  Parts cut(Parts Limbs, Type *T);

  Parts add(const Parts &Left, const Parts &Right, bool CarryIn);
  Parts multiply(const Parts &Left, const Parts &Right);
  Parts shift(BinaryOperator &Shift, const Parts &Limbs, Value *Amount);
  std::optional<Parts> compute(BinaryOperator &Operation);
  Value *compare(ICmpInst &Comparison);
  std::optional<Parts> convert(CastInst &Cast);
  Parts accessMemory(Instruction &I);

  const Drivers For;
};

} // namespace

static unsigned bitsOf(const Type *T) { return T->getPrimitiveSizeInBits(); }
static unsigned limbCount(const Type *T) { return divideCeil(bitsOf(T), 64); }

bool IntegerSplitter::needsRewriting(const Instruction &I) const {
  auto IsBit = [](const Value *V) { return V->getType()->isIntegerTy(1); };
  if (isa<LoadInst, FPToSIInst, FPToUIInst, PtrToIntInst>(I) && IsBit(&I))
    return true;
  if (isa<BinaryOperator, ICmpInst, StoreInst, SIToFPInst, UIToFPInst,
          IntToPtrInst>(I) &&
      !I.isBitwiseLogicOp() && IsBit(I.getOperand(0)))
    return true;
  return ValueSplitter::needsRewriting(I);
}

std::optional<ValueSplitter::Parts>
IntegerSplitter::splitConstant(Constant *C) {
  APInt Bits = APInt::getZero(bitsOf(C->getType()));
  if (auto *Integer = dyn_cast<ConstantInt>(C))
    Bits = Integer->getValue();
  else if (auto *Real = dyn_cast<ConstantFP>(C))
    Bits = Real->getValue().bitcastToAPInt();
  else if (!isa<UndefValue>(C))
    return std::nullopt;
  Parts Limbs;
  for (uint64_t Word : ArrayRef(Bits.getRawData(), Bits.getNumWords()))
    Limbs.push_back(B.getInt64(Word));
  return Limbs;
}

ValueSplitter::Parts IntegerSplitter::limbsOf(Value *V, bool Signed,
                                              unsigned Count) {
  Parts Limbs = partsOf(V);
  Value *&Top = Limbs.back();
  Top = B.CreateIntCast(Top, B.getInt64Ty(), Signed);
  if (unsigned Spare = -bitsOf(V->getType()) % 64;
      Signed && Spare && isSplit(V->getType()))
    Top = B.CreateAShr(B.CreateShl(Top, Spare), Spare);
  Limbs.resize(Count, Signed && Count > Limbs.size() ? B.CreateAShr(Top, 63)
                                                     : B.getInt64(0));
  return Limbs;
}

ValueSplitter::Parts IntegerSplitter::cut(Parts Limbs, Type *T) {
  if (!isSplit(T))
    return {B.CreateTrunc(Limbs.front(), T)};
  Limbs.resize(limbCount(T), B.getInt64(0));
  if (unsigned Used = bitsOf(T) % 64)
    Limbs.back() = B.CreateAnd(Limbs.back(), maskTrailingOnes<uint64_t>(Used));
  return Limbs;
}

ValueSplitter::Parts IntegerSplitter::add(const Parts &Left, const Parts &Right,
                                          bool CarryIn) {
  Parts Sum;
  Value *Carry = B.getInt64(CarryIn);
  for (auto [X, Y] : zip(Left, Right)) {
    Value *Partial = B.CreateAdd(X, Y);
    Sum.push_back(B.CreateAdd(Partial, Carry));
    Value *Wrapped = B.CreateICmpULT(Partial, X);
    Wrapped = B.CreateOr(Wrapped, B.CreateICmpULT(Sum.back(), Partial));
    Carry = B.CreateZExt(Wrapped, B.getInt64Ty());
  }
  return Sum;
}

ValueSplitter::Parts IntegerSplitter::multiply(const Parts &Left,
                                               const Parts &Right) {
  size_t Count = Left.size();
  Parts Product(Count, B.getInt64(0));
  for (size_t Row : seq(Count)) {
    Parts Low(Count, B.getInt64(0)), High = Low;
    for (size_t Column : seq(Row, Count)) {
      Value *X = Left[Row], *Y = Right[Column - Row];
      Low[Column] = B.CreateMul(X, Y);
      if (Column + 1 < Count)
        High[Column + 1] = callSPIRV(B, "ocl_u_mul_hi", X->getType(), {X, Y});
    }
    Product = add(add(Product, Low, false), High, false);
  }
  return Product;
}

ValueSplitter::Parts IntegerSplitter::shift(BinaryOperator &Shift,
                                            const Parts &Limbs, Value *Amount) {
  bool Left = Shift.getOpcode() == Instruction::Shl;
  Value *Fill = Shift.getOpcode() == Instruction::AShr
                    ? B.CreateAShr(Limbs.back(), 63)
                    : B.getInt64(0);
  // Whole limbs move first, then the bits within them.
  Value *Whole = B.CreateLShr(Amount, 6), *Within = B.CreateAnd(Amount, 63);
  int Count = Limbs.size();
  auto LimbAt = [&](int Index) {
    return Index >= 0 && Index < Count ? Limbs[Index] : Fill;
  };
  auto Moved = [&](int Index) {
    int Step = Left ? -1 : 1;
    if (auto *Fixed = dyn_cast<ConstantInt>(Whole))
      return LimbAt(Index + Step * int(Fixed->getLimitedValue(Count)));
    Value *Chosen = LimbAt(Index);
    for (int By : seq(1, Count))
      Chosen = B.CreateSelect(B.CreateICmpEQ(Whole, B.getInt64(By)),
                              LimbAt(Index + Step * By), Chosen);
    return Chosen;
  };
  auto Towards = Left ? Instruction::Shl : Instruction::LShr;
  auto Against = Left ? Instruction::LShr : Instruction::Shl;
  Parts Result;
  for (int Index : seq(Count)) {
    // In two steps, as a shift by all 64 bits is undefined.
    Value *Incoming = B.CreateBinOp(
        Against, Moved(Left ? Index - 1 : Index + 1), B.getInt64(1));
    Incoming = B.CreateBinOp(Against, Incoming, B.CreateXor(Within, 63));
    Result.push_back(
        B.CreateOr(B.CreateBinOp(Towards, Moved(Index), Within), Incoming));
  }
  return Result;
}

std::optional<ValueSplitter::Parts>
IntegerSplitter::compute(BinaryOperator &Operation) {
  Type *T = Operation.getType();
  Instruction::BinaryOps Opcode = Operation.getOpcode();
  unsigned Count = limbCount(T);
  if (!T->isIntegerTy() || (Count > 1 && Operation.isIntDivRem()))
    return std::nullopt;
  bool Signed = is_contained(
      {Instruction::AShr, Instruction::SDiv, Instruction::SRem}, Opcode);
  Parts Left = limbsOf(Operation.getOperand(0), Signed, Count);
  Parts Right =
      limbsOf(Operation.getOperand(1), Signed && !Operation.isShift(), Count);
  if (Count == 1 || Operation.isBitwiseLogicOp()) {
    for (auto [X, Y] : zip(Left, Right))
      X = B.CreateBinOp(Opcode, X, Y);
    return cut(Left, T);
  }
  if (Operation.isShift())
    return cut(shift(Operation, Left, Right.front()), T);
  if (Opcode == Instruction::Mul)
    return cut(multiply(Left, Right), T);
  if (Opcode == Instruction::Sub)
    for (Value *&Limb : Right)
      Limb = B.CreateNot(Limb);
  return cut(add(Left, Right, Opcode == Instruction::Sub), T);
}

Value *IntegerSplitter::compare(ICmpInst &Comparison) {
  unsigned Count = limbCount(Comparison.getOperand(0)->getType());
  Parts Left = limbsOf(Comparison.getOperand(0), Comparison.isSigned(), Count);
  Parts Right = limbsOf(Comparison.getOperand(1), Comparison.isSigned(), Count);
  // The highest limb that differs decides.
  Value *Result = nullptr;
  for (auto [Index, X, Y] : enumerate(Left, Right)) {
    Value *Here =
        B.CreateICmp(Index + 1 < Count ? Comparison.getUnsignedPredicate()
                                       : Comparison.getPredicate(),
                     X, Y);
    Result = Result ? B.CreateSelect(B.CreateICmpEQ(X, Y), Result, Here) : Here;
  }
  return Result;
}

std::optional<ValueSplitter::Parts> IntegerSplitter::convert(CastInst &Cast) {
  Value *From = Cast.getOperand(0);
  Type *To = Cast.getType();
  Instruction::CastOps Opcode = Cast.getOpcode();
  bool Signed = isa<SExtInst, SIToFPInst>(Cast);
  if (isa<BitCastInst, TruncInst, ZExtInst, SExtInst>(Cast))
    return cut(limbsOf(From, Signed, limbCount(To)), To);
  // Wider conversions to and from floats have been expanded.
  if (From->getType()->isIntegerTy() && !isSplit(To))
    return {{B.CreateCast(Opcode, limbsOf(From, Signed, 1).front(), To)}};
  if (To->isIntegerTy() && !isSplit(From->getType()))
    return cut({B.CreateCast(Opcode, From, B.getInt64Ty())}, To);
  return std::nullopt;
}

ValueSplitter::Parts IntegerSplitter::accessMemory(Instruction &I) {
  Type *T = getLoadStoreType(&I);
  auto *Load = dyn_cast<LoadInst>(&I);
  Parts Limbs = Load ? Parts(limbCount(T), B.getInt64(0))
                     : limbsOf(I.getOperand(0), false, limbCount(T));
  uint64_t Bytes = Layout.getTypeStoreSize(T);
  for (uint64_t Offset = 0, Size = 0; Offset < Bytes; Offset += Size) {
    Size = bit_floor(std::min<uint64_t>(Bytes - Offset, 8));
    Type *Piece = B.getIntNTy(Size * 8);
    Value *&Limb = Limbs[Offset / 8];
    uint64_t Shift = Offset % 8 * 8;
    if (Load) {
      Value *Bits =
          B.CreateZExt(loadPiece(*Load, Piece, Offset), B.getInt64Ty());
      Limb = Shift ? B.CreateOr(B.CreateShl(Bits, Shift), Limb) : Bits;
    } else {
      storePiece(cast<StoreInst>(I),
                 B.CreateTrunc(Shift ? B.CreateLShr(Limb, Shift) : Limb, Piece),
                 Offset);
    }
  }
  return Load ? cut(Limbs, T) : Parts();
}

std::optional<ValueSplitter::Parts> IntegerSplitter::rewrite(Instruction &I) {
  if (auto *Operation = dyn_cast<BinaryOperator>(&I))
    return compute(*Operation);
  if (auto *Comparison = dyn_cast<ICmpInst>(&I))
    return {{compare(*Comparison)}};
  if (auto *Cast = dyn_cast<CastInst>(&I))
    return convert(*Cast);
  if (isa<LoadInst, StoreInst>(I))
    return accessMemory(I);
  if (!isa<GetElementPtrInst>(I))
    return std::nullopt;
  Instruction *Copy = I.clone();
  for (Use &Index : Copy->operands())
    if (isSplit(Index->getType()))
      Index = limbsOf(Index, /*Signed=*/true, 1).front();
  return {{B.Insert(Copy)}};
}

void spirv::splitIntegers(Module &M, Drivers For) {
  IntegerSplitter(M, For).run();
}
