//===- Prefixes.cpp - Where Scythe and LLVM are installed -----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Prefixes.h"
#include "LLVMVersions.h"

using namespace llvm;

std::string scythe::scythePrefix() {
  const std::string Program = sys::fs::getMainExecutable(nullptr, nullptr);
  return sys::path::parent_path(sys::path::parent_path(Program)).str();
}

std::string scythe::llvmPrefix() {
  // Built inside llvm-project, Scythe lies below LLVM's prefix and moves with
  // it.
  SmallString<128> Prefix(SCYTHE_LLVM_PREFIX);
  compat::makeAbsolute(scythePrefix(), Prefix);
  sys::path::remove_dots(Prefix, /*remove_dot_dot=*/true);
  return std::string(Prefix);
}
