//===- SignalBlock.h - Putting off signals ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_SIGNALBLOCK_H
#define SCYTHE_SYCL_RUNTIME_SIGNALBLOCK_H

#include <csignal>
#include <initializer_list>

namespace scythe::runtime {

/// Keeps asynchronous signals from this thread, and from those that it starts.
class SignalBlock {
public:
  SignalBlock() {
    sigset_t Blocked;
    sigfillset(&Blocked);
    for (int Synchronous : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGPROF})
      sigdelset(&Blocked, Synchronous);
    pthread_sigmask(SIG_BLOCK, &Blocked, &Previous);
  }
  SignalBlock(const SignalBlock &) = delete;
  SignalBlock &operator=(const SignalBlock &) = delete;
  ~SignalBlock() { pthread_sigmask(SIG_SETMASK, &Previous, nullptr); }

private:
  sigset_t Previous{};
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_SIGNALBLOCK_H
