//===- LowerMath.cpp - Math as OpenCL's extended instructions -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "../Common/MathFunctions.h"
#include "LLVMVersions.h"
#include "Passes.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

/// OpenCL's name for a function of C, an intrinsic or a builtin of ours, given
/// without any mark of its type. Empty if there is none.
static StringRef openCLName(StringRef Name) {
  if (const MathFunction Row = mathFunction(Name))
    return Row.OpenCLName;
  if (is_contained<StringRef>({"native_cos", "native_divide", "native_exp2",
                               "native_log2", "native_sin", "native_sqrt"},
                              Name))
    return Name;
  return compat::StringSwitch<StringRef>(Name)
      .Cases({"minnum", "minimumnum"}, "fmin")
      .Cases({"maxnum", "maximumnum"}, "fmax")
      .Case("fmuladd", "mad")
      .Case("ctlz", "clz")
      .Case("cttz", "ctz")
      .Case("ctpop", "popcount")
      .Default({});
}

static bool hasMath(const Type *T) { return isLegalScalar(T) || T->isHalfTy(); }

static StringRef openCLName(const CallInst &Call) {
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.arg_empty())
    return {};
  StringRef Name = Callee->getName();
  Type *First = Call.getArgOperand(0)->getType();
  if (Callee->isIntrinsic()) {
    Name = Intrinsic::getBaseName(Callee->getIntrinsicID());
    Name.consume_front("llvm.");
  } else {
    Name.consume_front(BuiltinSymbolPrefix);
    if (!First->isDoubleTy() && !(First->isFloatTy() && Name.consume_back("f")))
      return {};
  }
  return hasMath(First) ? openCLName(Name) : StringRef();
}

static Value *callOpenCL(IRBuilder<> &B, StringRef Name, Type *Result,
                         ArrayRef<Value *> Arguments) {
  return callPureSPIRV(B, "ocl_" + Name, Result, Arguments);
}

static Value *callAsInC(IRBuilder<> &B, StringRef Name,
                        ArrayRef<Value *> Numbers) {
  Value *X = Numbers.front();
  if (Name == "ilogb")
    return withHostILogbOfNaN(B, X, callOpenCL(B, Name, B.getInt32Ty(), X));
  Value *Result = callOpenCL(B, Name, X->getType(), Numbers);
  if (Name != "fmod")
    return Result;
  // Intel's CPU runtime leaves a denormal whole when it is divided by itself.
  Value *Size = callOpenCL(B, "fabs", X->getType(), Result);
  Value *IsWhole =
      B.CreateFCmpOEQ(Size, callOpenCL(B, "fabs", X->getType(), Numbers[1]));
  Value *Zero = B.CreateFMul(Result, ConstantFP::getZero(X->getType()));
  return B.CreateSelect(IsWhole, Zero, Result);
}

/// Calls a function whose last parameter points to a second result.
static std::pair<Value *, Value *>
callForTwo(IRBuilder<> &B, StringRef Name, SmallVector<Value *, 3> Arguments) {
  Type *Real = Arguments.front()->getType();
  Type *Second = Name == "frexp" || Name == "remquo" ? B.getInt32Ty() : Real;
  BasicBlock &Entry = B.GetInsertBlock()->getParent()->getEntryBlock();
  Arguments.push_back(IRBuilder(&Entry.front()).CreateAlloca(Second));
  Value *First = callSPIRV(B, "ocl_" + Name, Real, Arguments, Second);
  return {First, B.CreateLoad(Second, Arguments.back())};
}

static Value *widen(IRBuilder<> &B, Value *V) {
  return V->getType()->isHalfTy() ? B.CreateFPExt(V, B.getFloatTy()) : V;
}

static Value *convertResult(IRBuilder<> &B, Value *V, Type *To) {
  if (V->getType() == To)
    return V;
  if (To->isFloatingPointTy())
    return B.CreateFPTrunc(V, To);
  return V->getType()->isIntegerTy() ? B.CreateSExtOrTrunc(V, To)
                                     : B.CreateFPToSI(V, To);
}

static Value *lowerTwoResults(IRBuilder<> &B, CallInst &Call, StringRef Name,
                              const SmallVector<Value *, 3> &Numbers) {
  auto [First, Second] = callForTwo(B, Name, Numbers);
  Type *Result = Call.getType();
  if (Result->isStructTy()) {
    Value *Pair = PoisonValue::get(Result);
    for (auto [Index, Part] : enumerate(std::array{First, Second}))
      Pair = B.CreateInsertValue(
          Pair, convertResult(B, Part, Result->getStructElementType(Index)),
          Index);
    return Pair;
  }
  if (Name == "sincos")
    B.CreateStore(First, Call.getArgOperand(1));
  B.CreateStore(Second, Call.getArgOperand(Call.arg_size() - 1));
  return First;
}

static Value *clampToInt(IRBuilder<> &B, Value *V) {
  if (V->getType()->getIntegerBitWidth() <= 32)
    return B.CreateSExt(V, B.getInt32Ty());
  Value *Narrow = B.CreateTrunc(V, B.getInt32Ty());
  Value *Limit = B.CreateSelect(B.CreateIsNeg(V), B.getInt32(1U << 31),
                                B.getInt32(INT32_MAX));
  return B.CreateSelect(B.CreateICmpEQ(B.CreateSExt(Narrow, V->getType()), V),
                        Narrow, Limit);
}

static Value *lowerCall(IRBuilder<> &B, CallInst &Call, Drivers For) {
  StringRef Name = openCLName(Call);
  if (Name.empty())
    return nullptr;
  if (Call.getType()->isIntegerTy() &&
      Call.getType() == Call.getArgOperand(0)->getType())
    return callOpenCL(B, Name, Call.getType(), Call.getArgOperand(0));
  if (isa<FPMathOperator>(Call))
    B.setFastMathFlags(Call.getFastMathFlags());
  if (Call.getType()->isHalfTy() && For == Drivers::IntelGPU &&
      is_contained<StringRef>({"fabs", "fma", "fmax", "fmin", "mad"}, Name))
    return callOpenCL(B, Name, Call.getType(),
                      to_vector_of<Value *>(Call.args()));

  SmallVector<Value *, 3> Numbers;
  for (Value *Argument : Call.args())
    if (Argument->getType()->isIntegerTy())
      Numbers.push_back(clampToInt(B, Argument));
    else if (!Argument->getType()->isPointerTy())
      Numbers.push_back(widen(B, Argument));
  if (Call.getType()->isStructTy() || Numbers.size() < Call.arg_size())
    return lowerTwoResults(B, Call, Name, Numbers);
  return convertResult(B, callAsInC(B, Name, Numbers), Call.getType());
}

/// Intel's GPU compiler expands a correctly rounded division, into 200
/// instructions, before it looks at the divisor.
static Value *divideByPowerOfTwo(IRBuilder<> &B, Instruction &Division) {
  const auto *Divisor = dyn_cast<ConstantFP>(Division.getOperand(1));
  APFloat Inverse(0.0);
  if (!Divisor || !Divisor->getValue().getExactInverse(&Inverse))
    return nullptr;
  return B.CreateFMulFMF(Division.getOperand(0),
                         ConstantFP::get(Division.getType(), Inverse),
                         &Division);
}

// See test/Workarounds/LLVM/spirv-math.ll.
void spirv::lowerMath(Module &M, Drivers For) {
  rewriteInstructions(M, [&](IRBuilder<> &B, Instruction &I) -> Value * {
    if (auto *Call = dyn_cast<CallInst>(&I))
      return lowerCall(B, *Call, For);
    if (I.getOpcode() == Instruction::FDiv)
      return divideByPowerOfTwo(B, I);
    if (I.getOpcode() != Instruction::FRem || !hasMath(I.getType()))
      return nullptr;
    Value *X = widen(B, I.getOperand(0)), *Y = widen(B, I.getOperand(1));
    return convertResult(B, callAsInC(B, "fmod", {X, Y}), I.getType());
  });
}
