//===- run-ptx.cpp - Runs a kernel on CUDA, without Scythe ----------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Usage: run-ptx FILE [at-exit]
///
/// Launches `test(unsigned *)` with one block of 32 threads, on words that count
/// up from zero, and prints the first 32 of them. With at-exit it does so
/// again, in an exit handler that is older than the driver.
//===----------------------------------------------------------------------===//

#include <cstdio>
#include <cstdlib>

// Declared here, so that the tests need no toolkit.
extern "C" {
int cuInit(unsigned);
int cuDevicePrimaryCtxRetain(void **, int);
int cuCtxSetCurrent(void *);
int cuModuleLoad(void **, const char *);
int cuModuleGetFunction(void **, void *, const char *);
int cuMemAllocHost_v2(unsigned **, std::size_t);
int cuLaunchKernel(void *, unsigned, unsigned, unsigned, unsigned, unsigned,
                   unsigned, unsigned, void *, void **, void **);
int cuCtxSynchronize();
}

static void *Kernel;

static void check(int Result, const char *Step) {
  if (Result == 0)
    return;
  std::printf("cannot %s: error %d\n", Step, Result);
  std::_Exit(1);
}

static void launch() {
  unsigned *Words = nullptr;
  check(cuMemAllocHost_v2(&Words, 1024 * sizeof(unsigned)), "allocate");
  for (unsigned I = 0; I < 1024; ++I)
    Words[I] = I;
  void *Arguments[] = {static_cast<void *>(&Words)};
  check(
      cuLaunchKernel(Kernel, 1, 1, 1, 32, 1, 1, 0, nullptr, Arguments, nullptr),
      "launch");
  check(cuCtxSynchronize(), "wait");
  std::printf("words:");
  for (int I = 0; I < 32; ++I)
    std::printf(" %u", Words[I]);
  std::puts("");
}

int main(int Count, char **Arguments) {
  if (Count < 2)
    return 2;
  std::setvbuf(stdout, nullptr, _IONBF, 0);
  if (Count > 2)
    std::atexit(launch);
  void *Context = nullptr, *Module = nullptr;
  check(cuInit(0), "start the driver");
  check(cuDevicePrimaryCtxRetain(&Context, 0), "create a context");
  check(cuCtxSetCurrent(Context), "enter the context");
  check(cuModuleLoad(&Module, Arguments[1]), "load the PTX");
  check(cuModuleGetFunction(&Kernel, Module, "test"), "find the kernel");
  launch();
}
