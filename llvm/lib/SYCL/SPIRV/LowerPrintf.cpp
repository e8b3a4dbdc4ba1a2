//===- LowerPrintf.cpp - C's printf as OpenCL's ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Passes.h"
#include "llvm/IR/Module.h"
#include "llvm/SYCL/Builtins.h"
#include "llvm/SYCL/CommonPasses.h"

using namespace llvm;
using namespace llvm::scythe;
using namespace llvm::scythe::spirv;

static Value *constantText(IRBuilder<> &B, StringRef Text) {
  return B.CreateGlobalString(Text, "text", ConstantAddressSpace);
}

namespace {

class PrintfRewriter {
public:
  PrintfRewriter(IRBuilder<> &B, CallInst &Call)
      : B(B), Call(Call), Pending(drop_begin(Call.args())) {
    std::reverse(Pending.begin(), Pending.end());
  }

  Value *run();

private:
  bool copyNumber();
  bool copyConversion();

  IRBuilder<> &B;
  CallInst &Call;
  StringRef Rest;
  std::string Format;
  /// The arguments that no conversion has taken yet, the next one last.
  SmallVector<Value *, 8> Pending;
  SmallVector<Value *, 8> Arguments;
};

} // namespace

/// Copies a width or a precision. OpenCL has no '*', so it must be a constant.
bool PrintfRewriter::copyNumber() {
  if (!Rest.consume_front("*")) {
    Format += Rest.take_while(isDigit);
    Rest = Rest.drop_while(isDigit);
    return true;
  }
  auto *Number =
      Pending.empty() ? nullptr : dyn_cast<ConstantInt>(Pending.pop_back_val());
  if (Number && Number->isNegative() && Format.back() == '.')
    Format.pop_back();
  else if (Number)
    Format += itostr(Number->getSExtValue());
  return Number;
}

bool PrintfRewriter::copyConversion() {
  auto TakeAny = [&](StringRef Letters) {
    StringRef Taken = Rest.take_front(Rest.find_first_not_of(Letters));
    Rest = Rest.drop_front(Taken.size());
    return Taken;
  };
  Format += TakeAny("-+ #0");
  if (!copyNumber() ||
      (Rest.consume_front(".") && (Format += '.', !copyNumber())))
    return false;
  StringRef Length = TakeAny("hljzt");
  if (Rest.empty() || Pending.empty() ||
      !StringRef("diouxXfFeEgGaAcsp").contains(Rest.front()))
    return false;

  // Of C's names for 64 bits, OpenCL knows only 'l', and only for integers.
  Value *Argument = Pending.pop_back_val();
  if (StringRef("diouxX").contains(Rest.front()))
    Format += Length.empty() || Length.front() == 'h' ? Length : "l";
  if (Rest.front() == 's' && Argument->getType()->isPointerTy())
    if (std::optional<StringRef> Text = literalOf(Argument))
      Argument = constantText(B, *Text);
  // OpenCL takes a float, which is all that a device without doubles can do.
  if (Value *Narrow = narrowerReal(Argument))
    Argument = B.CreateFPExt(Narrow, B.getFloatTy());
  Arguments.push_back(Argument);
  Format += Rest.front();
  Rest = Rest.drop_front();
  return true;
}

Value *PrintfRewriter::run() {
  std::optional<StringRef> Literal = literalOf(Call.getArgOperand(0));
  if (!Literal) {
    giveUp(Call, "a call of printf whose format is not a string literal");
    return nullptr;
  }
  for (Rest = *Literal; !Rest.empty();) {
    size_t Plain = Rest.starts_with("%%") ? 2 : 1;
    bool Converts = Plain == 1 && Rest.front() == '%';
    Format += Rest.take_front(Plain);
    Rest = Rest.drop_front(Plain);
    if (Converts && !copyConversion()) {
      giveUp(Call, "the printf format \"" + Literal->rtrim() + "\"");
      return nullptr;
    }
  }
  Arguments.insert(Arguments.begin(), constantText(B, Format));
  return callSPIRV(B, "ocl_printf", B.getInt32Ty(), Arguments, B.getInt8Ty());
}

void spirv::lowerPrintf(Module &M) {
  Function *Printf = M.getFunction("printf");
  if (!Printf || !Printf->isDeclaration())
    return;
  rewriteInstructions(M, [&](IRBuilder<> &B, Instruction &I) {
    auto *Call = dyn_cast<CallInst>(&I);
    return Call && Call->getCalledFunction() == Printf
               ? PrintfRewriter(B, *Call).run()
               : nullptr;
  });
}
