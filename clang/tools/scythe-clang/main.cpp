//===- main.cpp - The clang++ program -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Basic/Stack.h"
#include "clang/Driver/SYCL/Driver.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"

int main(int Count, const char **Words) {
  llvm::InitLLVM Process(Count, Words);
  llvm::setBugReportMsg("This is a bug in Scythe or in Clang. Please report it "
                        "with the source file and the command line.\n");
  clang::noteBottomOfStack();
  return clang::scythe::runDriver({Words, Words + Count});
}
