//===- KernelCache.cpp - Specialised kernels on disk ----------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "KernelCache.h"
#include "Settings.h"
#include "SignalBlock.h"
#include "scythe/image_format.h"
#include <algorithm>
#include <dlfcn.h>
#include <fcntl.h>
#include <filesystem>
#include <sched.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace scythe::runtime {

namespace fs = std::filesystem;

namespace {

struct File {
  explicit File(int Number) : Number(Number) {}
  File(const File &) = delete;
  File &operator=(const File &) = delete;
  ~File() {
    if (Number >= 0)
      ::close(Number);
  }
  const int Number;
};

struct Spawn {
  posix_spawn_file_actions_t Files;
  posix_spawnattr_t Attributes;
  std::vector<char *> Arguments, Environment;
};

} // namespace

/// What is in the cache gets run, so nobody else may be able to write it.
static bool isPrivate(const struct stat &Status) {
  return Status.st_uid == ::geteuid() &&
         !(Status.st_mode & (S_IWGRP | S_IWOTH));
}

static fs::path chooseFolder() {
  if (const char *Chosen = std::getenv("SCYTHE_CACHE_DIR"))
    return Chosen;
  if (const char *Caches = std::getenv("XDG_CACHE_HOME"); Caches && *Caches)
    return fs::path(Caches) / "scythe";
  const char *Home = std::getenv("HOME");
  return Home && *Home ? fs::path(Home) / ".cache/scythe" : fs::path();
}

KernelCache::KernelCache() {
  Dl_info Library = {};
  ::dladdr(reinterpret_cast<const void *>(chooseFolder), &Library);
  std::error_code Ignored;
  Compiler =
      fs::canonical(Library.dli_fname, Ignored).parent_path().parent_path() /
      "bin/scythe-specialize";
  const fs::path Root = chooseFolder();
  Folder = fs::absolute(Root / "kernels", Ignored);
  struct stat Status = {};
  if (::getauxval(AT_SECURE))
    Obstacle = "the program has raised its privileges";
  else if (Root.empty())
    Obstacle = "there is no folder for a cache; set SCYTHE_CACHE_DIR";
  else if (Compiler.front() != '/' || ::stat(Compiler.c_str(), &Status) != 0)
    Obstacle = Compiler + " is not installed";
  Stamp =
      std::to_string(Status.st_size) + " " + std::to_string(Status.st_mtime);
  // A preloaded profiler, for one, is not meant for the compiler.
  for (const char *Name : {"PATH", "LD_LIBRARY_PATH", "TMPDIR", "CUDA_PATH",
                           "CUDA_HOME", "ROCM_PATH", "SCYTHE_NO_GPU_TOOLKITS"})
    if (const char *Value = std::getenv(Name))
      Environment.push_back(std::string(Name) + "=" + Value);
}

std::string KernelCache::pathOf(const std::string &Request) const {
  const std::string Key = Stamp + Request;
  // LLVM prunes only files that are named so.
  return Folder + "/llvmcache-" +
         std::to_string(image::checksum(Key.data(), Key.size()));
}

std::optional<std::string> KernelCache::find(const std::string &Request) const {
  const std::string Path = pathOf(Request);
  // It is checked once it is open, since others may be able to swap a folder.
  const File Answer(
      ::open(Path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
  struct stat Status = {};
  if (Answer.Number < 0 || ::fstat(Answer.Number, &Status) != 0 ||
      !isPrivate(Status))
    return std::nullopt;
  std::string Bytes(Status.st_size, '\0');
  if (::read(Answer.Number, Bytes.data(), Bytes.size()) != Status.st_size ||
      Bytes.size() < Request.size() ||
      Bytes.compare(Bytes.size() - Request.size(), Request.size(), Request) !=
          0)
    return std::nullopt;
  Bytes.resize(Bytes.size() - Request.size());
  return Bytes;
}

bool KernelCache::makeFolder() const {
  fs::path Made;
  for (const fs::path &Part : fs::path(Folder))
    ::mkdir((Made /= Part).c_str(), S_IRWXU);
  struct stat Status = {};
  return ::lstat(Folder.c_str(), &Status) == 0 && S_ISDIR(Status.st_mode) &&
         isPrivate(Status);
}

/// The program's own wait() and its handler for SIGCHLD must not meet the
/// compiler. So its parent is a process that signals nobody, and ends at once.
static void spawnAsOrphan(Spawn &How) {
  const auto Start = [](void *Argument) {
    const Spawn &How = *static_cast<Spawn *>(Argument);
    return ::posix_spawn(nullptr, How.Arguments.front(), &How.Files,
                         &How.Attributes, How.Arguments.data(),
                         How.Environment.data());
  };
  std::vector<std::max_align_t> Stack(4096);
  const pid_t Parent =
      ::clone(Start, Stack.data() + Stack.size(), CLONE_VM | CLONE_VFORK, &How);
  if (Parent > 0)
    ::waitpid(Parent, nullptr, __WCLONE);
}

void KernelCache::runCompiler(const std::string &Path,
                              const std::string &Input) const {
  const File Request(::memfd_create("scythe-request", MFD_CLOEXEC));
  int Ends[2] = {};
  if (!makeFolder() ||
      ::pwrite(Request.Number, Input.data(), Input.size(), 0) !=
          static_cast<ssize_t>(Input.size()) ||
      ::pipe2(Ends, O_CLOEXEC) != 0)
    return;
  // The pipe closes when the compiler ends. Nothing is written to it.
  const File Alive(Ends[0]);
  {
    const File Held(Ends[1]);
    Spawn How;
    ::posix_spawn_file_actions_init(&How.Files);
    ::posix_spawn_file_actions_adddup2(&How.Files, Request.Number,
                                       STDIN_FILENO);
    ::posix_spawn_file_actions_adddup2(&How.Files, Held.Number, STDOUT_FILENO);
    if (!SpecializeSettings::get().Verbose)
      ::posix_spawn_file_actions_addopen(&How.Files, STDERR_FILENO, "/dev/null",
                                         O_WRONLY, 0);
    ::posix_spawn_file_actions_addclosefrom_np(&How.Files, STDERR_FILENO + 1);
    sigset_t None, All;
    sigemptyset(&None);
    sigfillset(&All);
    ::posix_spawnattr_init(&How.Attributes);
    ::posix_spawnattr_setsigmask(&How.Attributes, &None);
    ::posix_spawnattr_setsigdefault(&How.Attributes, &All);
    ::posix_spawnattr_setflags(&How.Attributes,
                               POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
    How.Arguments = {const_cast<char *>(Compiler.c_str()),
                     const_cast<char *>(Path.c_str()), nullptr};
    for (const std::string &Variable : Environment)
      How.Environment.push_back(const_cast<char *>(Variable.c_str()));
    How.Environment.push_back(nullptr);
    spawnAsOrphan(How);
    ::posix_spawnattr_destroy(&How.Attributes);
    ::posix_spawn_file_actions_destroy(&How.Files);
  }
  for (char Byte = 0; ::read(Alive.Number, &Byte, 1) > 0;) {
  }
}

void KernelCache::compile(const std::string &Request,
                          std::string_view IR) const {
  const SignalBlock Uninterrupted;
  runCompiler(pathOf(Request), Request + std::string(IR));
}

KernelCache::Job KernelCache::start(const std::string &Request,
                                    std::string_view IR) {
  static const unsigned Most =
      std::clamp(std::thread::hardware_concurrency() / 2, 2U, 8U);
  if (Running >= Most)
    return nullptr;
  Job Done = std::make_shared<std::atomic<bool>>(false);
  const SignalBlock ForThread;
  ++Running;
  try {
    // The IR is copied, since its library may be closed.
    std::thread([this, Done, Path = pathOf(Request),
                 Input = Request + std::string(IR)] {
      runCompiler(Path, Input);
      --Running;
      *Done = true;
    }).detach();
  } catch (const std::system_error &) {
    --Running;
    *Done = true;
  }
  return Done;
}

} // namespace scythe::runtime
