//===- RunGuarded.cpp - Survives a back end's failure ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RunGuarded.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/PrettyStackTrace.h"

using namespace llvm;

std::optional<std::string> llvm::scythe::runGuarded(function_ref<void()> Work,
                                                    bool ShowsStack) {
  std::string Reason = "it crashed";
  const ScopedFatalErrorHandler Handler(
      [](void *Into, const char *Message, bool) {
        *static_cast<std::string *>(Into) = Message;
        CrashRecoveryContext::GetCurrent()->HandleExit(1);
      },
      &Reason);
  CrashRecoveryContext::Enable();
  CrashRecoveryContext Recovery;
  Recovery.DumpStackAndCleanupOnFailure = ShowsStack;
  const void *Entries = SavePrettyStackState();
  if (Recovery.RunSafely(Work))
    return std::nullopt;
  RestorePrettyStackState(Entries);
  return Reason;
}
