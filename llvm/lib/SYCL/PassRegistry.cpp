//===- PassRegistry.cpp - Passes by name ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/PassRegistry.h"
#include "llvm/SYCL/Pipeline.h"

#define SCYTHE_PASS_HEADERS
#include "Passes.def"
#undef SCYTHE_PASS_HEADERS

using namespace llvm;
using namespace llvm::scythe;

ArrayRef<NamedPass> llvm::scythe::registeredPasses() {
  static const NamedPass Passes[] = {
#define SCYTHE_PASS(Name, ...)                                                 \
  {Name, [](Pipeline &P) {                                                     \
     [[maybe_unused]] const DeviceJob &Job = P.job();                          \
     P.run(Name, [&]([[maybe_unused]] Module &M) { __VA_ARGS__; });            \
   }},
#include "Passes.def"
  };
  return Passes;
}
