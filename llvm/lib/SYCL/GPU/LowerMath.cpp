//===- LowerMath.cpp - Math from a device library -------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "../Common/MathFunctions.h"
#include "DeviceLibrary.h"
#include "GPUPasses.h"
#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/SYCL/Builtins.h"

using namespace llvm;
using namespace llvm::scythe;

static bool roundsToInteger(StringRef Name) {
  return is_contained({"lrint", "llrint", "lround", "llround"}, Name);
}

/// C's name for what \p I computes, if it must be lowered.
static StringRef operationOf(const Instruction &I) {
  if (I.getOpcode() == Instruction::FRem)
    return "fmod";
  const auto *Call = dyn_cast<CallInst>(&I);
  const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
  if (!Callee || !Callee->isDeclaration())
    return {};
  if (Intrinsic::ID Id = Callee->getIntrinsicID()) {
    StringRef Name = Intrinsic::getBaseName(Id).drop_front(strlen("llvm."));
    return mathFunction(Name) && !mathFunction(Name).Exact ? Name : "";
  }
  StringRef Name = Callee->getName();
  if (builtinOf(*Callee))
    Name.consume_front(BuiltinSymbolPrefix);
  if (!mathFunction(Name))
    Name.consume_back("f");
  return mathFunction(Name) ? Name : "";
}

namespace {

class MathLowering {
public:
  MathLowering(Instruction &I, DeviceLibrary &Library)
      : B(&I), Library(Library), Function(*I.getFunction()),
        Approximate(isa<FPMathOperator>(I) && I.hasApproxFunc()) {}

  Value *lower(StringRef Name, Type *Result, ArrayRef<Value *> Arguments);

  /// The sine and the cosine, from one reduction of the angle if that can be
  /// had.
  std::pair<Value *, Value *> lowerSinCos(Value *X);

private:
  Value *lowerEachElement(StringRef Name, Type *Result,
                          ArrayRef<Value *> Arguments);
  Value *lowerPair(StringRef Name, StructType *Result, Value *X);
  Value *approximatePower(Value *X, Value *Y);
  std::string symbolOf(StringRef Name, bool IsFloat) const;
  Value *callLibrary(StringRef Name, Type *Result, ArrayRef<Value *> Arguments);
  Value *callSymbol(StringRef Name, Type *Result, ArrayRef<Value *> Arguments);
  AllocaInst *allocate(Type *Held) {
    return IRBuilder<>(&Function.getEntryBlock().front()).CreateAlloca(Held);
  }

  IRBuilder<> B;
  DeviceLibrary &Library;
  llvm::Function &Function;
  const bool Approximate;
};

} // namespace

std::string MathLowering::symbolOf(StringRef Name, bool IsFloat) const {
  if (Library.dialect() == DeviceLibrary::Libdevice) {
    bool Fast = Approximate && IsFloat &&
                is_contained({"cos", "exp", "exp10", "log", "log10", "log2",
                              "sin", "tan"},
                             Name);
    return ((Fast ? "__nv_fast_" : "__nv_") + Name + (IsFloat ? "f" : ""))
        .str();
  }
  StringRef OpenCLName = mathFunction(Name).OpenCLName;
  if (Library.dialect() == DeviceLibrary::OCML)
    return ("__ocml_" + OpenCLName + (IsFloat ? "_f32" : "_f64")).str();
  std::string Mangled = ("_Z" + Twine(OpenCLName.size()) + OpenCLName).str();
  // For AMD, not every libclc has the overloads that take a generic pointer.
  const unsigned Stack = Function.getDataLayout().getAllocaAddrSpace();
  for (char Letter : mathFunction(Name).Parameters) {
    if (isUpper(Letter))
      Mangled += Stack ? "PU3AS" + utostr(Stack) : "P";
    Mangled += toLower(Letter) == 'i' ? 'i' : IsFloat ? 'f' : 'd';
  }
  return Mangled;
}

Value *MathLowering::callLibrary(StringRef Name, Type *Result,
                                 ArrayRef<Value *> Arguments) {
  if (Name == "ilogb")
    return withHostILogbOfNaN(B, Arguments[0],
                              callSymbol(Name, Result, Arguments));
  if (Library.dialect() != DeviceLibrary::Libclc)
    return callSymbol(Name, Result, Arguments);
  return repairLibclc(
      B, Name, Arguments, [&](StringRef Called, ArrayRef<Value *> Changed) {
        return callSymbol(Called, Changed.front()->getType(), Changed);
      });
}

Value *MathLowering::callSymbol(StringRef Name, Type *Result,
                                ArrayRef<Value *> Arguments) {
  Type *Real = Arguments.front()->getType();
  llvm::Function *Callee =
      Library.declare(symbolOf(Name, Real->isFloatTy()), Name);
  if (!Callee)
    return PoisonValue::get(Result);
  SmallVector<Value *, 3> Passed(Arguments);
  // OCML writes a second result only to the stack.
  AllocaInst *Second = nullptr;
  if (char Last = mathFunction(Name).Parameters.back(); isUpper(Last)) {
    Second = allocate(Last == 'I' ? B.getInt32Ty() : Real);
    Passed.back() = B.CreateAddrSpaceCast(
        Second, Callee->getFunctionType()->params().back());
  }
  CallInst *Call = B.CreateCall(Callee, Passed);
  Call->setCallingConv(Callee->getCallingConv());
  if (Second)
    B.CreateStore(B.CreateLoad(Second->getAllocatedType(), Second),
                  Arguments.back());
  return Call;
}

Value *MathLowering::lowerEachElement(StringRef Name, Type *Result,
                                      ArrayRef<Value *> Arguments) {
  Value *Whole = PoisonValue::get(Result);
  for (uint64_t Index : seq(cast<FixedVectorType>(Result)->getNumElements())) {
    auto Elements = map_to_vector(Arguments, [&](Value *V) {
      return V->getType()->isVectorTy() ? B.CreateExtractElement(V, Index) : V;
    });
    Whole = B.CreateInsertElement(
        Whole, lower(Name, Result->getScalarType(), Elements), Index);
  }
  return Whole;
}

std::pair<Value *, Value *> MathLowering::lowerSinCos(Value *X) {
  Type *Real = X->getType();
  llvm::Function *Callee = nullptr;
  if (Library.dialect() == DeviceLibrary::Libdevice &&
      (Real->isDoubleTy() || (Real->isFloatTy() && !Approximate)))
    Callee = Library.declare(symbolOf("sincos", Real->isFloatTy()), "sincos");
  if (!Callee)
    return {lower("sin", Real, X), lower("cos", Real, X)};
  AllocaInst *Sine = allocate(Real), *Cosine = allocate(Real);
  B.CreateCall(Callee, {X, Sine, Cosine});
  return {B.CreateLoad(Real, Sine), B.CreateLoad(Real, Cosine)};
}

/// Unlike CUDA's __powf, this keeps C's results for zero and negative bases.
Value *MathLowering::approximatePower(Value *X, Value *Y) {
  Type *Real = X->getType();
  auto Is = [&](Value *V, double Number) {
    return B.CreateFCmpOEQ(V, ConstantFP::get(Real, Number));
  };
  auto IsInteger = [&](Value *V) {
    return B.CreateFCmpOEQ(V, B.CreateUnaryIntrinsic(Intrinsic::trunc, V));
  };
  Value *Size = B.CreateUnaryIntrinsic(Intrinsic::fabs, X);
  Value *Power =
      lower("exp2", Real, B.CreateFMul(Y, lower("log2", Real, Size)));
  Power = B.CreateSelect(B.CreateOr(Is(Y, 0), Is(Size, 1)),
                         ConstantFP::get(Real, 1), Power);
  Value *IsEven = IsInteger(B.CreateFMul(Y, ConstantFP::get(Real, 0.5)));
  Value *Signed = B.CreateSelect(IsEven, Power, B.CreateCopySign(Power, X));
  Value *IsComplex = B.createIsFPClass(X, fcNegNormal | fcNegSubnormal);
  return B.CreateSelect(
      IsInteger(Y), Signed,
      B.CreateSelect(IsComplex, ConstantFP::getQNaN(Real), Power));
}

/// For the intrinsics that return what C passes back through a pointer.
Value *MathLowering::lowerPair(StringRef Name, StructType *Result, Value *X) {
  Type *Real = X->getType();
  Value *First = nullptr, *Second = nullptr;
  if (Name == "sincos") {
    std::tie(First, Second) = lowerSinCos(X);
  } else {
    bool IsFraction = Name == "modf";
    Value *Wide = Real->is16bitFPTy() ? B.CreateFPExt(X, B.getFloatTy()) : X;
    AllocaInst *Slot = allocate(IsFraction ? Wide->getType() : B.getInt32Ty());
    First = B.CreateFPTrunc(lower(Name, Wide->getType(), {Wide, Slot}), Real);
    Second = B.CreateLoad(Slot->getAllocatedType(), Slot);
    if (IsFraction)
      Second = B.CreateFPTrunc(Second, Real);
  }
  Value *Half = B.CreateInsertValue(PoisonValue::get(Result), First, 0);
  return B.CreateInsertValue(Half, Second, 1);
}

Value *MathLowering::lower(StringRef Name, Type *Result,
                           ArrayRef<Value *> Arguments) {
  Value *X = Arguments.front();
  Type *Real = X->getType();
  if (Intrinsic::ID Id = mathFunction(Name).Exact)
    return B.CreateIntrinsic(Result, Id, Arguments);
  if (roundsToInteger(Name))
    return B.CreateFPToSI(lower(Name.ltrim('l'), Real, X), Result);
  if (Result->isVectorTy())
    return lowerEachElement(Name, Result, Arguments);
  if (auto *Pair = dyn_cast<StructType>(Result))
    return lowerPair(Name, Pair, X);
  if (Name == "sincos") {
    const auto [Sine, Cosine] = lowerSinCos(X);
    B.CreateStore(Sine, Arguments[1]);
    return B.CreateStore(Cosine, Arguments[2]);
  }
  if (Real->is16bitFPTy()) {
    auto Wide = map_to_vector(Arguments, [&](Value *V) {
      return V->getType() == Real ? B.CreateFPExt(V, B.getFloatTy()) : V;
    });
    return B.CreateFPTrunc(lower(Name, B.getFloatTy(), Wide), Result);
  }
  if (Name == "pow" && Approximate && Real->isFloatTy() &&
      Library.dialect() == DeviceLibrary::Libdevice)
    return approximatePower(X, Arguments[1]);
  if (Name == "scalbn" || Name == "scalbln")
    Name = "ldexp";
  if (mathFunction(Name).Parameters != "xi" ||
      Arguments[1]->getType()->isIntegerTy(32))
    return callLibrary(Name, Result, Arguments);
  Value *Exponent = B.CreateSExt(Arguments[1], B.getInt64Ty());
  for (auto [Clamp, Limit] : {std::pair(Intrinsic::smin, INT32_MAX),
                              std::pair(Intrinsic::smax, INT32_MIN)})
    Exponent = B.CreateBinaryIntrinsic(Clamp, Exponent, B.getInt64(Limit));
  return callLibrary(Name, Result,
                     {X, B.CreateTrunc(Exponent, B.getInt32Ty())});
}

/// Joins each sine with a cosine of the same angle in the same block.
static bool lowerSinesWithCosines(Function &F, DeviceLibrary &Library) {
  SmallVector<std::pair<Instruction *, Instruction *>> Pairs;
  for (BasicBlock &Block : F) {
    DenseMap<std::pair<Value *, StringRef>, Instruction *> Alone;
    for (Instruction &I : Block) {
      const StringRef Name = operationOf(I);
      if (Name != "sin" && Name != "cos")
        continue;
      if (Instruction *Earlier = std::exchange(
              Alone[{I.getOperand(0), Name == "sin" ? "cos" : "sin"}], nullptr))
        Pairs.push_back({Earlier, &I});
      else
        Alone[{I.getOperand(0), Name}] = &I;
    }
  }
  for (auto [Earlier, Later] : Pairs) {
    Earlier->andIRFlags(Later);
    const auto [Sine, Cosine] =
        MathLowering(*Earlier, Library).lowerSinCos(Earlier->getOperand(0));
    for (Instruction *I : {Earlier, Later}) {
      I->replaceAllUsesWith(operationOf(*I) == "sin" ? Sine : Cosine);
      I->eraseFromParent();
    }
  }
  return !Pairs.empty();
}

bool llvm::scythe::lowerMath(Module &M, DeviceLibrary &Library) {
  bool HasPairs = false;
  for (Function &F : M)
    HasPairs |= lowerSinesWithCosines(F, Library);
  SmallVector<std::pair<Instruction *, StringRef>> Operations;
  for (Function &F : M)
    for (Instruction &I : instructions(F))
      if (StringRef Name = operationOf(I); !Name.empty())
        Operations.push_back({&I, Name});
  for (auto [I, Name] : Operations) {
    auto *Call = dyn_cast<CallInst>(I);
    SmallVector<Value *, 3> Arguments(Call ? Call->args() : I->operands());
    Value *Result =
        MathLowering(*I, Library).lower(Name, I->getType(), Arguments);
    if (!I->use_empty())
      I->replaceAllUsesWith(Result);
    I->eraseFromParent();
  }

  // Under __NVPTX__ or __AMDGCN__, a program may name the vendor's functions.
  bool NamesLibrary = false;
  for (Function &F : M) {
    StringRef Name = F.getName();
    if (F.isDeclaration() && !F.use_empty() &&
        (Name.starts_with("__nv_") || Name.starts_with("__ocml_")))
      NamesLibrary |= Library.declare(Name, Name) != nullptr;
  }
  return HasPairs || NamesLibrary || !Operations.empty();
}
