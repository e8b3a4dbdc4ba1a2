//===- WriteFile.cpp - Writing a whole file or none -----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;

static Error writeAll(raw_fd_ostream &OS, StringRef Contents) {
  OS << Contents;
  OS.flush();
  std::error_code Failure = OS.error();
  OS.clear_error();
  return errorCodeToError(Failure);
}

static Error replaceFile(StringRef Path, StringRef Contents,
                         sys::fs::perms Mode) {
  if (Path == "-")
    return writeAll(outs(), Contents);
  // A device or a pipe must be written to, not replaced.
  if (sys::fs::exists(Path) && !sys::fs::is_regular_file(Path)) {
    std::error_code Problem;
    raw_fd_ostream OS(Path, Problem);
    return Problem ? errorCodeToError(Problem) : writeAll(OS, Contents);
  }
  // A reader sees the old file or the new, since a finished one is renamed.
  auto File = sys::fs::TempFile::create(Path + ".temp-%%%%%%", Mode);
  if (!File)
    return File.takeError();
  raw_fd_ostream OS(File->FD, /*shouldClose=*/false);
  if (Error Failure = writeAll(OS, Contents))
    return joinErrors(std::move(Failure), File->discard());
  return File->keep(Path);
}

Error llvm::scythe::writeFile(StringRef Path, StringRef Contents,
                              sys::fs::perms Mode) {
  if (Error Failure = replaceFile(Path, Contents, Mode))
    return createFileError(Path, std::move(Failure));
  return Error::success();
}
