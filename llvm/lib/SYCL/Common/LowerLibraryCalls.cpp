//===- LowerLibraryCalls.cpp - The C library on a device ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// No device has a C library, so the few functions that C++ code calls behind
/// the scenes are defined here.
//===----------------------------------------------------------------------===//

#include "LLVMVersions.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include <cmath>

using namespace llvm;
using namespace llvm::scythe;

namespace {

struct Complex {
  Value *Re, *Im;
};

/// Writes the body of one function.
class Definer : IRBuilder<> {
public:
  explicit Definer(Function &F)
      : IRBuilder(BasicBlock::Create(F.getContext(), "", &F)), F(F) {}

  void defineAbs() {
    CreateRet(CreateBinaryIntrinsic(Intrinsic::abs, arg(0), getFalse()));
  }

  /// C leaves open what the argument means.
  void defineNan() { CreateRet(ConstantFP::getQNaN(F.getReturnType())); }

  void defineMemcpy() {
    CreateMemCpy(arg(0), Align(), arg(1), Align(), arg(2));
    CreateRet(arg(0));
  }

  void defineMemmove() {
    CreateMemMove(arg(0), Align(), arg(1), Align(), arg(2));
    CreateRet(arg(0));
  }

  void defineMemset() {
    CreateMemSet(arg(0), CreateTrunc(arg(1), getInt8Ty()), arg(2), Align());
    CreateRet(arg(0));
  }

  /// Returns from the function at the limit, if it takes one, or where the
  /// bytes differ. Else yields the byte that both have.
  Value *compareBytes(Value *Index) {
    if (F.arg_size() == 3)
      returnIf(CreateICmpEQ(Index, arg(2)), getInt32(0));
    Value *Left = byteAt(arg(0), Index);
    Value *Difference = CreateSub(Left, byteAt(arg(1), Index));
    returnIf(CreateIsNotNull(Difference), Difference);
    return Left;
  }

  void defineMemcmp() {
    scanBytes([&](Value *Index) { compareBytes(Index); });
  }

  void defineMemchr() {
    scanBytes([&](Value *Index) {
      returnIf(CreateICmpEQ(Index, arg(2)),
               Constant::getNullValue(F.getReturnType()));
      Value *Byte = byteAt(arg(0), Index), *Wanted = CreateAnd(arg(1), 0xff);
      Value *Found = CreatePtrAdd(arg(0), Index);
      returnIf(CreateICmpEQ(Byte, Wanted), Found);
    });
  }

  /// Or strncmp, if there is a third argument.
  void defineStrcmp() {
    scanBytes([&](Value *Index) {
      returnIf(CreateIsNull(compareBytes(Index)), getInt32(0));
    });
  }

  void defineStrlen() {
    scanBytes([&](Value *Index) {
      returnIf(CreateIsNull(byteAt(arg(0), Index)), Index);
    });
  }

  void definePuts() {
    print("%s\n");
    CreateRet(getInt32(0));
  }

  void definePutchar() {
    print("%c");
    CreateRet(CreateAnd(arg(0), 0xff));
  }

  void defineComplexProduct();
  void defineComplexQuotient();

private:
  Value *arg(unsigned Index) { return F.getArg(Index + returnsInMemory()); }
  bool returnsInMemory() const { return F.getReturnType()->isVoidTy(); }
  BasicBlock *newBlock() { return BasicBlock::Create(Context, "", &F); }

  Value *byteAt(Value *Bytes, Value *Index) {
    return CreateZExt(CreateLoad(getInt8Ty(), CreatePtrAdd(Bytes, Index)),
                      getInt32Ty());
  }

  void returnIf(Value *Condition, Value *Result) {
    BasicBlock *Exit = newBlock(), *Rest = newBlock();
    CreateCondBr(Condition, Exit, Rest);
    ReturnInst::Create(Context, Result, Exit);
    SetInsertPoint(Rest);
  }

  /// Counts up from zero until \p Visit returns from the function.
  void scanBytes(function_ref<void(Value *)> Visit) {
    BasicBlock *Loop = newBlock();
    CreateBr(Loop);
    SetInsertPoint(Loop);
    PHINode *Index = CreatePHI(getInt64Ty(), 2);
    Index->addIncoming(getInt64(0), &F.getEntryBlock());
    Visit(Index);
    Index->addIncoming(CreateAdd(Index, getInt64(1)), GetInsertBlock());
    CreateBr(Loop);
  }

  void print(StringRef Format) {
    Module &M = *F.getParent();
    Type *Text = getPtrTy(genericAddressSpace(M));
    FunctionCallee Printf = M.getOrInsertFunction(
        "printf", FunctionType::get(getInt32Ty(), Text, /*isVarArg=*/true));
    Value *Literal = CreateGlobalString(Format, ".str", GlobalAddressSpace);
    CreateCall(Printf, {CreateAddrSpaceCast(Literal, Text), arg(0)})
        ->setCallingConv(cast<Function>(Printf.getCallee())->getCallingConv());
  }

  Value *real(double Number) {
    return ConstantFP::get(arg(0)->getType(), Number);
  }
  Value *magnitude(Value *X) {
    return CreateUnaryIntrinsic(Intrinsic::fabs, X);
  }
  Value *isInfinite(Value *X) {
    return CreateFCmpOEQ(magnitude(X), real(INFINITY));
  }
  Value *isInfinite(Complex Z) {
    Value *Re = isInfinite(Z.Re);
    return CreateOr(Re, isInfinite(Z.Im));
  }
  Complex map(Complex Z, function_ref<Value *(Value *)> Apply) {
    return {Apply(Z.Re), Apply(Z.Im)};
  }
  Complex select(Value *Condition, Complex Then, Complex Else) {
    return {CreateSelect(Condition, Then.Re, Else.Re),
            CreateSelect(Condition, Then.Im, Else.Im)};
  }
  Complex scale(Complex Z, Value *Factor) {
    return map(Z, [&](Value *X) { return CreateFMul(X, Factor); });
  }
  Complex conjugate(Complex Z) { return {Z.Re, CreateFNeg(Z.Im)}; }
  Complex multiply(Complex X, Complex Y) {
    Complex ByRe = scale(X, Y.Re), ByIm = scale(X, Y.Im);
    return {CreateFSub(ByRe.Re, ByIm.Im), CreateFAdd(ByIm.Re, ByRe.Im)};
  }
  /// Where an infinite number points: each part becomes a signed 1 or 0.
  Complex direction(Complex Z) {
    return map(Z, [&](Value *X) {
      return CreateCopySign(CreateSelect(isInfinite(X), real(1), real(0)), X);
    });
  }
  void returnComplex(Complex Plain, Complex Recovered);

  Function &F;
};

} // namespace

/// As C's Annex G asks, \p Recovered is used if both plain parts are NaN.
void Definer::returnComplex(Complex Plain, Complex Recovered) {
  Complex IsNaN = map(Plain, [&](Value *X) { return CreateFCmpUNO(X, X); });
  Complex Z = select(CreateAnd(IsNaN.Re, IsNaN.Im), Recovered, Plain);
  // Targets return a complex number in memory, as a pair or as a vector.
  Value *Slot = F.getArg(0);
  if (!returnsInMemory())
    Slot =
        IRBuilder(&F.getEntryBlock().front()).CreateAlloca(F.getReturnType());
  CreateStore(Z.Re, Slot);
  CreateStore(Z.Im, CreateConstInBoundsGEP1_32(Z.Im->getType(), Slot, 1));
  if (returnsInMemory())
    CreateRetVoid();
  else
    CreateRet(CreateLoad(F.getReturnType(), Slot));
}

void Definer::defineComplexProduct() {
  auto Tame = [&](Complex Z) {
    Complex WithoutNaN = map(Z, [&](Value *X) {
      Value *IsNaN = CreateFCmpUNO(X, X);
      return CreateSelect(IsNaN, CreateCopySign(real(0), X), X);
    });
    Complex Direction = direction(Z);
    return select(isInfinite(Z), Direction, WithoutNaN);
  };
  Complex X = {arg(0), arg(1)}, Y = {arg(2), arg(3)};
  Complex Plain = multiply(X, Y), TameX = Tame(X), TameY = Tame(Y);
  Value *Overflows = getFalse();
  for (Complex Part : {X, Y, scale(X, Y.Re), scale(X, Y.Im)})
    Overflows = CreateOr(Overflows, isInfinite(Part));
  Complex Infinite = scale(multiply(TameX, TameY), real(INFINITY));
  returnComplex(Plain, select(Overflows, Infinite, Plain));
}

void Definer::defineComplexQuotient() {
  Complex X = {arg(0), arg(1)}, Y = {arg(2), arg(3)};
  auto LargerPart = [&](Complex Z) {
    Complex Sizes = map(Z, [&](Value *Part) { return magnitude(Part); });
    return CreateMaxNum(Sizes.Re, Sizes.Im);
  };
  // A power of two that leaves room for a sum, and for all digits of a product.
  auto ScaleFor = [&](Value *Size) {
    const fltSemantics &Format = Size->getType()->getFltSemantics();
    Value *Huge = real(std::ldexp(1, APFloat::semanticsMaxExponent(Format)));
    Value *Tiny = real(std::ldexp(1, APFloat::semanticsMinExponent(Format)));
    Value *Raised =
        CreateSelect(CreateFCmpOLT(Size, Tiny), real(0x1p54), real(1));
    return CreateSelect(CreateFCmpOGE(Size, Huge), real(0.25), Raised);
  };
  Value *Larger = LargerPart(Y);
  Value *ScaleX = ScaleFor(LargerPart(X)), *ScaleY = ScaleFor(Larger);
  // Dividing by the larger part first keeps the squares from overflowing.
  Complex Unit = map(Y, [&](Value *Part) { return CreateFDiv(Part, Larger); });
  Value *Divisor = multiply(scale(Y, ScaleY), conjugate(Unit)).Re;
  Complex Scaled = map(multiply(scale(X, ScaleX), conjugate(Unit)),
                       [&](Value *Part) { return CreateFDiv(Part, Divisor); });
  Complex Plain = scale(Scaled, CreateFDiv(ScaleY, ScaleX));

  Complex ByZero = scale(X, CreateCopySign(real(INFINITY), Y.Re));
  Complex DirectionX = direction(X);
  Complex OfInfinite =
      scale(multiply(DirectionX, conjugate(Y)), real(INFINITY));
  Complex ByInfinite = scale(multiply(X, conjugate(direction(Y))), real(0));
  Complex Recovered = select(isInfinite(X), OfInfinite, Plain);
  Recovered = select(isInfinite(Y), ByInfinite, Recovered);
  Recovered = select(CreateFCmpOEQ(Larger, real(0)), ByZero, Recovered);
  returnComplex(Plain, Recovered);
}

/// Clang assumes that any function may hold a barrier, which hinders LLVM.
static void dropConvergence(Function &F) {
  std::optional<Builtin> Id = builtinOf(F);
  if (F.isIntrinsic() || (Id && kindOf(*Id) == BuiltinKind::Collective))
    return;
  F.setNotConvergent();
  for (User *U : F.users())
    if (auto *Call = dyn_cast<CallInst>(U))
      Call->setNotConvergent();
}

void llvm::scythe::lowerLibraryCalls(Module &M) {
  for (Function &F : M) {
    if (F.isDeclaration())
      dropConvergence(F);
    auto Define =
        compat::StringSwitch<void (Definer::*)()>(
            F.isDeclaration() ? F.getName() : "")
            .Cases({"abs", "labs", "llabs"}, &Definer::defineAbs)
            .Cases({"nan", "nanf"}, &Definer::defineNan)
            .Case("memcpy", &Definer::defineMemcpy)
            .Case("memmove", &Definer::defineMemmove)
            .Case("memset", &Definer::defineMemset)
            .Cases({"memcmp", "bcmp"}, &Definer::defineMemcmp)
            .Case("memchr", &Definer::defineMemchr)
            .Cases({"strcmp", "strncmp"}, &Definer::defineStrcmp)
            .Case("strlen", &Definer::defineStrlen)
            .Case("puts", &Definer::definePuts)
            .Case("putchar", &Definer::definePutchar)
            .Cases({"__mulsc3", "__muldc3"}, &Definer::defineComplexProduct)
            .Cases({"__divsc3", "__divdc3"}, &Definer::defineComplexQuotient)
            .Default(nullptr);
    if (!Define)
      continue;
    // Under its own name, LLVM would take the function for the host's.
    F.setName("scythe." + F.getName());
    F.setLinkage(GlobalValue::InternalLinkage);
    F.setSubprogram(nullptr);
    F.addFnAttr(Attribute::AlwaysInline);
    (Definer(F).*Define)();
  }
}
