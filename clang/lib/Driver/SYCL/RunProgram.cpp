//===- RunProgram.cpp - Running another program ---------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "RunProgram.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"

using namespace clang::scythe;
using namespace llvm;

char ReportedError::ID;

Error clang::scythe::runProgram(ArrayRef<std::string> Command, bool Verbose) {
  SmallVector<StringRef> Arguments(Command.begin(), Command.end());
  if (Verbose) {
    for (StringRef Argument : Arguments)
      sys::printArg(errs() << ' ', Argument, /*Quote=*/false);
    errs() << '\n';
  }
  ErrorOr<std::string> Program = sys::findProgramByName(Command.front());
  if (!Program || !sys::fs::can_execute(*Program))
    return createStringError("cannot find the program '" + Command.front() +
                             "'");
  std::string Failure;
  int Status = sys::ExecuteAndWait(*Program, Arguments, std::nullopt, {}, 0, 0,
                                   &Failure);
  if (Status < 0)
    return createStringError("'" + Command.front() + "' failed: " + Failure);
  return Status ? make_error<ReportedError>() : Error::success();
}
