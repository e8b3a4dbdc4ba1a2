//===- IntelOptions.cpp - The spellings of Intel's icx and icpx -----------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "IntelOptions.h"
#include "OptionTable.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;
using namespace clang::scythe;
using namespace clang::scythe::own;

static StringRef floatingPointModel(StringRef Model) {
  return llvm::StringSwitch<StringRef>(Model)
      .Case("fast=1", "fast")
      .Case("fast=2", "aggressive")
      .Case("consistent", "precise")
      .Case("source", "precise")
      .Default(Model);
}

Expected<std::vector<const char *>>
clang::scythe::translateIntelOptions(ArrayRef<const char *> Arguments,
                                     llvm::StringSaver &Saver) {
  std::vector<const char *> Result;
  auto Translate = [&](const llvm::opt::Arg &Option,
                       ArrayRef<const char *> Words) -> llvm::Error {
    switch (Option.getOption().getID()) {
    case OPT_qmkl:
      return llvm::createStringError(
          "'" + Twine(Words.front()) +
          "' is not supported: oneMKL's SYCL libraries work only with Intel's "
          "runtime; build oneMath with this compiler, or name oneMKL's C "
          "libraries with '-l'");
    case OPT_fp_model:
      Result.push_back(
          Saver.save("-ffp-model=" + floatingPointModel(Option.getValue()))
              .data());
      break;
    case OPT_qopenmp:
      Result.push_back("-fopenmp");
      break;
    case OPT_qopenmp_simd:
      Result.push_back("-fopenmp-simd");
      break;
    case OPT_qno_openmp_simd:
      Result.push_back("-fno-openmp-simd");
      break;
    case OPT_xHost:
      Result.push_back("-march=native");
      break;
    default:
      if (!Option.getOption().matches(OPT_intel_tuning_Group))
        llvm::append_range(Result, Words);
    }
    return llvm::Error::success();
  };
  if (llvm::Error Problem = forEachOption(Arguments, Translate))
    return Problem;
  return Result;
}
