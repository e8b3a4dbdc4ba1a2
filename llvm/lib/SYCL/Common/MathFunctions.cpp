//===- MathFunctions.cpp - Looks up a row of MathFunctions.def ------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "MathFunctions.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

scythe::MathFunction scythe::mathFunction(StringRef Name) {
  static const StringMap<MathFunction> Rows = {
#define SCYTHE_MATH(Name, OpenCL, Parameters, Exact, InLibmvec)                \
  {#Name, {#OpenCL, Parameters, Intrinsic::Exact, InLibmvec}},
#include "llvm/SYCL/MathFunctions.def"
      // C lacks these: an intrinsic, and a builtin of ours.
      {"powi", {"pown", "xi"}},
      {"rsqrt", {"rsqrt", "x"}}};
  return Rows.lookup(Name);
}
