//===- main.cpp - The clang++ program -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Basic/Stack.h"
#include "clang/Driver/SYCL/Driver.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/PrettyStackTrace.h"
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

/// Clang touches much memory in no order, so it gains from huge pages. The
/// heap is grown at once, and only what is touched takes room.
static void reserveHeap() {
  constexpr int Reserve = 256 << 20, LargestBlock = 32 << 20;
  auto Start = reinterpret_cast<uintptr_t>(sbrk(0));
  mallopt(M_TOP_PAD, Reserve);
  mallopt(M_MMAP_THRESHOLD, LargestBlock);
  void *volatile Block = malloc(LargestBlock / 2);
  free(Block);
  madvise(reinterpret_cast<void *>(Start),
          reinterpret_cast<uintptr_t>(sbrk(0)) - Start, MADV_HUGEPAGE);
}

int main(int Count, const char **Words) {
  reserveHeap();
  llvm::InitLLVM Process(Count, Words);
  llvm::setBugReportMsg("This is a bug in Scythe or in Clang. Please report it "
                        "with the source file and the command line.\n");
  clang::noteBottomOfStack();
  return clang::scythe::runDriver({Words, Words + Count});
}
