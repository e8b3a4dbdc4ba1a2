//===- RunGuarded.cpp - Survives a back end's failure ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RunGuarded.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/ErrorHandling.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/PrettyStackTrace.h"
#include "llvm/Support/SaveAndRestore.h"
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace llvm;

static constexpr StringLiteral Crashed = "it crashed";
/// Where the innermost guard keeps the message of a fatal error.
static std::string *InnermostReason = nullptr;

namespace {

/// LLVM has room for one of each, so only the outermost guard installs them.
struct Handlers {
  Handlers() { CrashRecoveryContext::Enable(); }
  ~Handlers() { CrashRecoveryContext::Disable(); }

  ScopedFatalErrorHandler OnFatalError{[](void *, const char *Message, bool) {
    *InnermostReason = Message;
    CrashRecoveryContext::GetCurrent()->HandleExit(1);
  }};
};

/// What a child writes ahead of its text.
struct Answer {
  uint64_t Size;
  enum : uint64_t { Result, Failure, Crash } Is;
};

} // namespace

std::optional<std::string> llvm::scythe::runGuarded(function_ref<void()> Work,
                                                    bool ShowsStack) {
  std::optional<Handlers> Installed;
  if (!InnermostReason)
    Installed.emplace();
  std::string Reason = Crashed.str();
  const SaveAndRestore Nested(InnermostReason, &Reason);
  CrashRecoveryContext Recovery;
  Recovery.DumpStackAndCleanupOnFailure = ShowsStack;
  const void *Entries = SavePrettyStackState();
  if (Recovery.RunSafely(Work))
    return std::nullopt;
  RestorePrettyStackState(Entries);
  return Reason;
}

[[noreturn]] static void answer(function_ref<Expected<std::string>()> Work,
                                int Pipe) {
  Answer Head = {0, Answer::Result};
  std::string Text;
  if (std::optional<std::string> Reason = scythe::runGuarded([&] {
        if (Error Failure = Work().moveInto(Text)) {
          Head.Is = Answer::Failure;
          Text = toString(std::move(Failure));
        }
      })) {
    Head.Is = Answer::Crash;
    Text = *Reason;
  }
  Head.Size = Text.size();
  raw_fd_ostream OS(Pipe, /*shouldClose=*/false, /*unbuffered=*/true);
  OS.write(reinterpret_cast<const char *>(&Head), sizeof(Head)) << Text;
  // Buffers and temporary files are the parent's to finish.
  _exit(0);
}

Expected<std::string>
llvm::scythe::runInChild(function_ref<Expected<std::string>()> Work,
                         const Twine &CrashPrefix) {
  auto CannotStart = [] {
    return createStringError("cannot start a process: " + sys::StrError());
  };
  int Pipe[2];
  if (pipe2(Pipe, O_CLOEXEC) != 0)
    return CannotStart();
  const pid_t Child = fork();
  if (Child == 0) {
    close(Pipe[0]);
    answer(Work, Pipe[1]);
  }
  if (Child < 0) {
    Error Failure = CannotStart();
    close(Pipe[0]);
    close(Pipe[1]);
    return Failure;
  }
  close(Pipe[1]);
  SmallString<0> Bytes;
  // A short answer shows a failure here too.
  consumeError(sys::fs::readNativeFileToEOF(Pipe[0], Bytes));
  close(Pipe[0]);
  sys::RetryAfterSignal(-1, waitpid, Child, nullptr, 0);

  Answer Head = {0, Answer::Crash};
  memcpy(&Head, Bytes.data(), std::min(Bytes.size(), sizeof(Head)));
  if (Bytes.size() != sizeof(Head) + Head.Size)
    return createStringError(CrashPrefix + Crashed);
  const StringRef Text = Bytes.substr(sizeof(Head));
  if (Head.Is == Answer::Result)
    return Text.str();
  return createStringError(Head.Is == Answer::Crash ? CrashPrefix + Text
                                                    : Twine(Text));
}
