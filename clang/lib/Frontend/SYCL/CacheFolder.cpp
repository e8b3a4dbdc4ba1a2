//===- CacheFolder.cpp - The files of the header cache --------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Frontend/SYCL/CacheFolder.h"
#include "LLVMVersions.h"
#include "clang/Sema/SYCL/Digest.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/Process.h"
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

using namespace clang;
using namespace clang::scythe;
namespace fs = llvm::sys::fs;

/// What is in a cache gets compiled into programs, so nobody else may write it.
static bool isPrivate(const fs::file_status &Status) {
  return Status.getUser() == ::geteuid() &&
         !(Status.permissions() & (fs::group_write | fs::others_write));
}

static bool makePrivateDirectory(const Twine &Path, bool MayBeLink) {
  fs::file_status Status;
  return !fs::create_directories(Path, true, fs::owner_all) &&
         !fs::status(Path, Status, MayBeLink) && fs::is_directory(Status) &&
         isPrivate(Status);
}

static std::string findCacheDirectory() {
  SmallString<128> Path;
  if (auto Chosen = llvm::sys::Process::GetEnv("SCYTHE_CACHE_DIR")) {
    if (Chosen->empty() || makePrivateDirectory(*Chosen, /*MayBeLink=*/true))
      return *Chosen;
    Path = *Chosen;
  } else if (llvm::sys::path::cache_directory(Path) &&
             makePrivateDirectory(Path += "/scythe", /*MayBeLink=*/false) &&
             fs::can_write(Path)) {
    return std::string(Path);
  } else {
    llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, Path);
  }
  Path += "/scythe-cache-" + std::to_string(::geteuid());
  return makePrivateDirectory(Path, /*MayBeLink=*/false) ? std::string(Path)
                                                         : "";
}

CacheFolder::CacheFolder(bool IsEnabled)
    : Path(IsEnabled ? findCacheDirectory() : "") {}

std::string CacheFolder::pathOf(uint64_t Key) const {
  // LLVM prunes only files that are named so.
  return Path + "/llvmcache-v1-" + toHex(Key);
}

/// The file is checked once it is open, since others may be able to swap the
/// folder for one of theirs.
static bool withPrivateFile(const std::string &Path, int Flags,
                            llvm::function_ref<bool(int, uint64_t)> Use) {
  int File = ::open(Path.c_str(), Flags | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (File < 0)
    return false;
  auto Close = llvm::scythe::compat::onScopeExit([&] { ::close(File); });
  fs::file_status Status;
  return !fs::status(File, Status) && isPrivate(Status) &&
         Use(File, Status.getSize());
}

/// Writing past `ulimit -f` is a fatal signal.
static bool mayWriteUpTo(uint64_t Size) {
  rlimit Limit = {};
  return ::getrlimit(RLIMIT_FSIZE, &Limit) == 0 && Limit.rlim_cur >= Size;
}

CacheFolder::Header CacheFolder::load(uint64_t Key) const {
  Header Result;
  withPrivateFile(pathOf(Key), O_RDONLY, [&](int File, uint64_t Size) {
    // Pruning goes by the time of use, which few file systems keep exactly.
    const timespec Times[] = {{0, UTIME_NOW}, {0, UTIME_OMIT}};
    ::futimens(File, Times);
    if (auto Bytes = llvm::MemoryBuffer::getOpenFile(
            File, pathOf(Key), Size, /*RequiresNullTerminator=*/false))
      Result = PrecompiledHeader::load(std::move(*Bytes));
    return true;
  });
  return Result;
}

/// A header that cannot be stored only costs the next compile its time.
static void store(const PrecompiledHeader &Header, StringRef Path) {
  if (mayWriteUpTo(Header.contents().size()))
    llvm::consumeError(llvm::scythe::writeFile(
        Path, Header.contents(), fs::owner_read | fs::owner_write));
  llvm::CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(0);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = uint64_t(2) << 30;
  llvm::pruneCache(llvm::sys::path::parent_path(Path), Policy);
}

CacheFolder::Header
CacheFolder::loadOrBuild(uint64_t Key,
                         llvm::function_ref<Header()> Build) const {
  // In a parallel build one compiler does the work while the others wait.
  int Lock;
  if (fs::openFileForWrite(pathOf(Key) + ".lock", Lock, fs::CD_OpenAlways))
    return nullptr;
  auto Unlock = llvm::scythe::compat::onScopeExit([&] { ::close(Lock); });
  (void)fs::tryLockFile(Lock, std::chrono::seconds(30));
  Header Result = load(Key);
  if (!Result && (Result = Build()))
    store(*Result, pathOf(Key));
  return Result;
}

namespace {
/// The tallies share one file of a fixed size, in which a key displaces any
/// other that has the same slot.
struct Slot {
  uint64_t Key, Tally;

  static uint64_t offsetOf(uint64_t Key) {
    return Key % (1 << 16) * sizeof(Slot);
  }
};
} // namespace

uint64_t CacheFolder::tallyOf(uint64_t Key) const {
  Slot Found = {};
  bool IsRead =
      withPrivateFile(Path + "/tallies", O_RDONLY, [&](int File, auto) {
        return ::pread(File, &Found, sizeof Found, Slot::offsetOf(Key)) ==
               sizeof Found;
      });
  return IsRead && Found.Key == Key ? Found.Tally : 0;
}

void CacheFolder::setTally(uint64_t Key, uint64_t Tally) const {
  const Slot New = {Key, Tally};
  if (mayWriteUpTo(Slot::offsetOf(Key) + sizeof New))
    withPrivateFile(Path + "/tallies", O_WRONLY | O_CREAT, [&](int File, auto) {
      return ::pwrite(File, &New, sizeof New, Slot::offsetOf(Key)) > 0;
    });
}
