//===- ThreadMemory.cpp - A thread's room for kernels ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "ThreadMemory.h"
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <sys/mman.h>
#include <ucontext.h>

namespace scythe::runtime::cpu {
namespace {

struct Mapping {
  char *Start;
  std::size_t Bytes;

  void release() {
    if (Start)
      munmap(Start, Bytes);
    *this = {};
  }
};

/// A thread_local destructor would run before the static destructors, which may
/// still launch kernels.
thread_local Mapping Scratch, Stack;

} // namespace

/// Returns whether \p Mine had to be replaced.
static bool reserve(Mapping &Mine, std::size_t Bytes) {
  if (Bytes <= Mine.Bytes)
    return false;
  static const pthread_key_t AtThreadExit = [] {
    pthread_key_t Key;
    pthread_key_create(&Key,
                       [](void *) { Scratch.release(), Stack.release(); });
    return Key;
  }();
  Mine.release();
  // Pages cost nothing until they are touched.
  Bytes += std::size_t(1) << 20;
  void *Start = mmap(nullptr, Bytes, PROT_READ | PROT_WRITE,
                     MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (Start == MAP_FAILED) {
    std::fprintf(stderr,
                 "scythe: no room for the %zu bytes of local and private "
                 "memory of a work-group\n",
                 Bytes);
    std::_Exit(1);
  }
  Mine = {static_cast<char *>(Start), Bytes};
  pthread_setspecific(AtThreadExit, &Mine);
  return true;
}

char *scratchMemory(std::size_t Bytes) {
  reserve(Scratch, Bytes);
  return Scratch.Start;
}

void runOnOwnStack(std::size_t Bytes, const std::function<void()> &Work) {
  // The rest is for a sanitizer's red zones, C's library and signal handlers.
  if (reserve(Stack, 2 * Bytes + (std::size_t(1) << 20)))
    mprotect(Stack.Start, /*len=*/1, PROT_NONE);
  static thread_local const std::function<void()> *Current;
  Current = &Work;
  ucontext_t Caller, Callee;
  getcontext(&Callee);
  Callee.uc_stack = {Stack.Start, 0, Stack.Bytes};
  Callee.uc_link = &Caller;
  makecontext(&Callee, [] { (*Current)(); }, 0);
  swapcontext(&Caller, &Callee);
}

} // namespace scythe::runtime::cpu
