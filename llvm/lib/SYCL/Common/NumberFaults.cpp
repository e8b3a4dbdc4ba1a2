//===- NumberFaults.cpp - Listing where kernels can fail ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The text of a fault, and the frames that were inlined around it, are known
/// now. So a work-item only has to report a number, and one for each call that
/// it returns through.
//===----------------------------------------------------------------------===//

#include "Failures.h"
#include "KernelFacts.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"
#include "llvm/SYCL/KernelInfo.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Transforms/Utils/Local.h"
#include <map>

using namespace llvm;
using namespace llvm::scythe;

static constexpr StringLiteral CAssert = "__assert_fail",
                               Terminate = "_ZSt9terminatev";

/// For std::__throw_out_of_range and its like, "out_of_range".
static StringRef thrownBy(const Function &F) {
  StringRef Symbol = F.getName();
  unsigned Length = 0;
  if (!Symbol.consume_front("_ZSt") || Symbol.consumeInteger(10, Length))
    return {};
  StringRef Name = Symbol.take_front(Length);
  return Name.consume_front("__throw_") ? Name : StringRef();
}

static bool isLibraryAssert(const Function &F) {
  // The rest of the symbol depends on the target's address spaces.
  return F.getName().starts_with("_ZSt21__glibcxx_assert_fail");
}

/// libc++'s, whose first argument is the message.
static bool isVerboseAbort(const Function &F) {
  return F.getName().starts_with("_ZNSt") &&
         F.getName().contains("22__libcpp_verbose_abort");
}

static bool isDebugModeFailure(const Function &F) {
  return F.getName().ends_with("11__gnu_debug16_Error_formatter8_M_errorEv");
}

bool llvm::scythe::isFailureFunction(const Function &F) {
  std::optional<Builtin> Id = builtinOf(F);
  return Id == Builtin::Fault || Id == Builtin::FaultWith ||
         Id == Builtin::ExplainedFault ||
         is_contained({Intrinsic::trap, Intrinsic::ubsantrap},
                      F.getIntrinsicID()) ||
         (F.isDeclaration() &&
          (is_contained<StringRef>({CAssert, Terminate, "abort"},
                                   F.getName()) ||
           isLibraryAssert(F) || isVerboseAbort(F) || isDebugModeFailure(F) ||
           !thrownBy(F).empty()));
}

namespace {
struct Failure {
  std::string What;
  SmallVector<Value *, 2> Values;
  /// Whatever the debug level, as C requires for an assertion.
  bool AlwaysTold = false;
};
} // namespace

static std::string textOf(const CallInst &Call, unsigned Index) {
  Value *Argument = stripCopies(Call.getArgOperand(Index));
  if (auto *Number = dyn_cast<ConstantInt>(Argument))
    return utostr(Number->getZExtValue());
  return Argument->getType()->isPointerTy()
             ? literalOf(Argument).value_or("?").str()
             : "?";
}

static Failure describeLibraryThrow(const CallInst &Call, StringRef Thrown) {
  Thrown.consume_back("_fmt");
  Failure Result = {("threw std::" + Thrown).str(), {}};
  if (Call.arg_empty() || !Call.getArgOperand(0)->getType()->isPointerTy())
    return Result;
  Result.What += ": " + textOf(Call, 0);
  for (Value *Argument : drop_begin(Call.args())) {
    size_t Position = Result.What.find("%zu");
    if (Position == std::string::npos || Result.Values.size() == 2)
      break;
    if (!Argument->getType()->isIntegerTy(64))
      continue;
    Result.What.replace(Position, 3, "{" + utostr(Result.Values.size()) + "}");
    Result.Values.push_back(Argument);
  }
  return Result;
}

static Failure describe(const CallInst &Call) {
  const Function &Callee = *Call.getCalledFunction();
  auto Assertion = [&](unsigned Condition, unsigned File) -> Failure {
    return {formatv("{0}:{1}: {2}: Assertion `{3}' failed.", textOf(Call, File),
                    textOf(Call, File + 1), textOf(Call, File + 2),
                    textOf(Call, Condition)),
            {},
            /*AlwaysTold=*/true};
  };
  if (builtinOf(Callee))
    return {textOf(Call, 0), SmallVector<Value *, 2>(drop_begin(Call.args())),
            /*AlwaysTold=*/builtinOf(Callee) == Builtin::ExplainedFault};
  if (Callee.getName() == CAssert)
    return Assertion(0, 1);
  if (isLibraryAssert(Callee))
    return Assertion(3, 0);
  if (isVerboseAbort(Callee)) {
    std::string Text = textOf(Call, 0);
    if (size_t At = Text.find("%s"); At != Text.npos && Call.arg_size() > 1)
      Text.replace(At, 2, textOf(Call, 1));
    return {StringRef(Text).rtrim().str(), {}};
  }
  if (isDebugModeFailure(Callee))
    return {"failed a check of _GLIBCXX_DEBUG", {}};
  if (StringRef Thrown = thrownBy(Callee); !Thrown.empty())
    return describeLibraryThrow(Call, Thrown);
  if (Callee.isIntrinsic())
    return {"trapped", {}};
  return {"called " + demangle(Callee.getName()), {}};
}

/// Such as "physics::Grid::at" or "main::(lambda)".
static std::string qualifiedName(const DISubprogram &Frame) {
  std::string Name;
  for (const DIScope *Scope = &Frame;
       Scope && !isa<DIFile, DICompileUnit>(Scope); Scope = Scope->getScope()) {
    StringRef Part = Scope->getName();
    if (Part.empty() && isa<DIType>(Scope) &&
        StringRef(Name).starts_with("operator()"))
      Name.replace(0, Name.find("::", Name.rfind('>') + 1), "(lambda)");
    else if (!Part.empty())
      Name = Part.str() + (Name.empty() ? "" : "::") + Name;
  }
  return Name;
}

static std::string traceOf(const CallInst &Call) {
  std::string Trace;
  for (const DILocation *At = Call.getDebugLoc(); At; At = At->getInlinedAt()) {
    const DISubprogram &Frame = *At->getScope()->getSubprogram();
    std::string Name = qualifiedName(Frame);
    bool IsOurs = StringRef(Name).starts_with("sycl::") ||
                  StringRef(Name).starts_with("__scythe");
    if (!IsOurs && At->getLine() && !Name.empty())
      Trace +=
          formatv("{0} at {1}:{2}\n", Name, At->getFilename(), At->getLine());
  }
  return Trace;
}

namespace {

class FaultNumbering {
public:
  explicit FaultNumbering(unsigned DebugLevel) : DebugLevel(DebugLevel) {}

  void numberFaultsOf(Function &F);
  /// Nothing if the call adds no frame to a stack trace.
  std::optional<uint32_t> numberCall(const CallInst &Call) {
    std::string Trace = DebugLevel >= 2 ? traceOf(Call) : "";
    return Trace.empty() ? std::nullopt : std::optional(numberOf({}, Trace));
  }

  std::vector<FaultSite> Sites;

private:
  uint32_t numberOf(const Failure &Told, const std::string &Trace) {
    auto [Number, IsNew] =
        Numbers.try_emplace({Told.What, Trace}, Sites.size());
    if (IsNew)
      Sites.push_back(
          {Told.What, Trace, uint32_t(Told.Values.size()), DebugLevel});
    return Number->second;
  }

  const unsigned DebugLevel;
  std::map<std::pair<std::string, std::string>, uint32_t> Numbers;
};

} // namespace

void FaultNumbering::numberFaultsOf(Function &F) {
  SmallVector<WeakVH> Calls;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallInst>(&I))
      if (Call->getCalledFunction() &&
          isFailureFunction(*Call->getCalledFunction()))
        Calls.push_back(Call);

  for (Value *Handle : Calls) {
    auto *Call = cast_or_null<CallInst>(Handle);
    if (!Call)
      continue;
    Failure Told = describe(*Call);
    if (DebugLevel == 0 && !Told.AlwaysTold)
      Told = {};
    const uint32_t Number =
        numberOf(Told, DebugLevel >= 2 ? traceOf(*Call) : "");
    IRBuilder<> B(Call);
    Told.Values.resize(2, B.getInt64(0));
    callBuiltin(B, Builtin::FaultAt,
                {B.getInt32(Number), Told.Values[0], Told.Values[1],
                 ConstantPointerNull::get(
                     B.getPtrTy(genericAddressSpace(*F.getParent())))});
    changeToUnreachable(Call);
  }
}

std::vector<FaultSite> llvm::scythe::numberFaults(Module &M,
                                                  unsigned DebugLevel) {
  FaultNumbering Numbering(DebugLevel);
  for (Function *F : calleesFirst(M))
    Numbering.numberFaultsOf(*F);
  returnFaults(M, /*KeepsCallers=*/DebugLevel >= 2, [&](const CallInst &Call) {
    return Numbering.numberCall(Call);
  });
  for (Function &F : make_early_inc_range(M))
    if (F.use_empty() && isFailureFunction(F))
      F.eraseFromParent();
  // The texts now live in the image's table.
  for (GlobalVariable &Text : make_early_inc_range(M.globals())) {
    Text.removeDeadConstantUsers();
    if (Text.use_empty() && Text.hasPrivateLinkage())
      Text.eraseFromParent();
  }
  return std::move(Numbering.Sites);
}
