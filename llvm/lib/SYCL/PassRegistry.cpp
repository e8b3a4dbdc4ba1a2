//===- PassRegistry.cpp - Passes by name ----------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/PassRegistry.h"
#include "NamedPasses.h"
#include "llvm/SYCL/Pipeline.h"

#define SCYTHE_PASS_HEADERS
#include "Passes.def"
#undef SCYTHE_PASS_HEADERS

using namespace llvm;
using namespace llvm::scythe;

#define SCYTHE_PASS(Id, Name, ...)                                             \
  const NamedPass passes::Id = {                                               \
      Name, [](Pipeline &P, [[maybe_unused]] Module &M) {                      \
        [[maybe_unused]] const DeviceJob &Job = P.job();                       \
        __VA_ARGS__;                                                           \
      }};
#include "Passes.def"
#undef SCYTHE_PASS

const NamedPass *llvm::scythe::findPass(StringRef Name) {
  static const NamedPass *const All[] = {
#define SCYTHE_PASS(Id, ...) &passes::Id,
#include "Passes.def"
  };
  for (const NamedPass *Pass : All)
    if (Pass->Name == Name)
      return Pass;
  return nullptr;
}
