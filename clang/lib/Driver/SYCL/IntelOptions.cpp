//===- IntelOptions.cpp - The spellings of Intel's icx and icpx -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "IntelOptions.h"
#include "Options.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Option/ArgList.h"

using namespace clang;
using namespace clang::scythe;

/// DPC++'s switches, without -f or -fno-, that leave what a program computes as
/// Scythe has it anyway: they tune that compiler's own stages.
static constexpr StringRef WithoutEffect[] = {
    "sycl-early-optimizations",
    "sycl-device-code-split",
    "sycl-max-parallel-link-jobs",
    "sycl-rdc",
    "sycl-instrument-device-code",
    "sycl-device-lib",
    "sycl-fp32-prec-sqrt",
    "offload-fp32-prec-sqrt",
    "offload-fp32-prec-div",
    "link-huge-device-code",
    "sycl-link-huge-device-code",
    "preview-breaking-changes",
    "sycl-libspirv",
    "sycl-libspirv-path",
    "sycl-remove-unused-external-funcs",
    "sycl-decompose-functor",
    "sycl-force-inline-kernel-lambda",
    "sycl-exp-range-rounding",
    "sycl-range-rounding",
    "target-register-alloc-mode",
    "target-compile-fast",
    "sycl-allow-all-features-in-constexpr"};

static bool isWithoutEffect(StringRef Option) {
  return (Option.consume_front("-fno-") || Option.consume_front("-f")) &&
         llvm::is_contained(WithoutEffect, Option);
}

static const char *respell(StringRef Option) {
  return llvm::StringSwitch<const char *>(Option)
      .Cases({"-qopenmp", "-fiopenmp"}, "-fopenmp")
      .Case("-qopenmp-simd", "-fopenmp-simd")
      .Case("-qno-openmp-simd", "-fno-openmp-simd")
      .Cases({"-xHost", "-xHOST", "-xhost"}, "-march=native")
      .Default(nullptr);
}

static StringRef floatingPointModel(StringRef Model) {
  return llvm::StringSwitch<StringRef>(Model)
      .Case("fast=1", "fast")
      .Case("fast=2", "aggressive")
      .Cases({"consistent", "source"}, "precise")
      .Default(Model);
}

Expected<std::vector<const char *>>
clang::scythe::translateIntelOptions(ArrayRef<const char *> Arguments,
                                     llvm::StringSaver &Saver) {
  const llvm::opt::InputArgList List(Arguments.begin(), Arguments.end());
  std::vector<const char *> Result;
  for (size_t Next = 0; Next < Arguments.size();) {
    const size_t First = Next++;
    auto [Option, Value] = StringRef(Arguments[First]).split('=');
    if (Option == "-qmkl" || Option == "-qmkl-ilp64" ||
        Option == "-qmkl-sycl-impl")
      return llvm::createStringError(
          "'" + Twine(Arguments[First]) +
          "' is not supported: oneMKL's SYCL libraries work only with Intel's "
          "runtime; build oneMath with this compiler, or name oneMKL's C "
          "libraries with '-l'");
    if (Option == "-fp-model") {
      if (Option == Arguments[First] && Next < Arguments.size())
        Value = Arguments[Next++];
      Result.push_back(
          Saver.save("-ffp-model=" + floatingPointModel(Value)).data());
    } else if (const char *Spelling = respell(Arguments[First])) {
      Result.push_back(Spelling);
    } else if (!isWithoutEffect(Option)) {
      Next = endOfOption(List, First);
      llvm::append_range(Result, Arguments.slice(First, Next - First));
    }
  }
  return Result;
}
