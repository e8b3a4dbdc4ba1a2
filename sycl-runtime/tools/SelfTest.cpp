//===- SelfTest.cpp - sycl-ls --check -------------------------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "SelfTest.h"
#include <csignal>
#include <cstdio>
#include <cstring>
#include <fcntl.h>
#include <fstream>
#include <spawn.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <thread>
#include <unistd.h>

namespace scythe::runtime {

namespace fs = std::filesystem;
static constexpr std::chrono::minutes CompilerPatience(10);

namespace {
struct Outcome {
  /// Empty if the program succeeded.
  std::string Failure;
  std::vector<std::string> Lines;
};
} // namespace

static std::string awaitEnd(pid_t Child, std::chrono::seconds Patience) {
  const auto Deadline = std::chrono::steady_clock::now() + Patience;
  int Status = 0;
  for (pid_t Ended = 0; (Ended = waitpid(Child, &Status, WNOHANG)) != Child;) {
    if (Ended < 0)
      return std::string("was lost (") + std::strerror(errno) + ")";
    if (std::chrono::steady_clock::now() > Deadline) {
      // One that is stuck in a driver may never end, so it is not waited for.
      kill(Child, SIGKILL);
      return "did not end in " + std::to_string(Patience.count()) + " s";
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  if (WIFSIGNALED(Status))
    return std::string("crashed (") + strsignal(WTERMSIG(Status)) + ")";
  return WEXITSTATUS(Status) == 0 ? "" : "FAILED";
}

static Outcome execute(std::vector<std::string> Command, const fs::path &Folder,
                       std::chrono::seconds Patience) {
  // An earlier program may still have its own open.
  const fs::path Log = Folder / "output";
  fs::remove(Log);
  std::vector<char *> Arguments(Command.size() + 1);
  std::transform(Command.begin(), Command.end(), Arguments.begin(),
                 [](std::string &Each) { return Each.data(); });
  posix_spawn_file_actions_t Files;
  posix_spawn_file_actions_init(&Files);
  posix_spawn_file_actions_addopen(&Files, STDOUT_FILENO, Log.c_str(),
                                   O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&Files, STDOUT_FILENO, STDERR_FILENO);
  pid_t Child = 0;
  const int Code = posix_spawn(&Child, Arguments.front(), &Files, nullptr,
                               Arguments.data(), environ);
  posix_spawn_file_actions_destroy(&Files);
  if (Code != 0)
    return {"FAILED",
            {"cannot run '" + Command.front() + "': " + std::strerror(Code)}};

  Outcome Result = {awaitEnd(Child, Patience), {}};
  std::ifstream Output(Log);
  for (std::string Line; std::getline(Output, Line);)
    Result.Lines.push_back(Line);
  return Result;
}

static bool report(const std::string &Name, const Outcome &Result) {
  const bool Passed = Result.Failure.empty();
  std::printf("    %-16s %s\n", Name.c_str(),
              Passed ? "passed" : Result.Failure.c_str());
  constexpr std::size_t MostLines = 40;
  for (std::size_t I = 0; !Passed && I < Result.Lines.size(); ++I)
    if (I < MostLines)
      std::printf("        %s\n", Result.Lines[I].c_str());
    else if (I == MostLines)
      std::printf("        (%zu more lines)\n", Result.Lines.size() - I);
  std::fflush(stdout);
  return Passed;
}

SelfTest::SelfTest(std::chrono::seconds Patience) : Patience(Patience) {
  const fs::path Programs = fs::read_symlink("/proc/self/exe").parent_path();
  Compiler = Programs / "clang++";
  Source = Programs.parent_path() / "share/scythe/examples/self-test.cpp";
  std::string Name = fs::temp_directory_path() / "sycl-ls-XXXXXX";
  if (!mkdtemp(Name.data()))
    raise(errc::runtime,
          "cannot create '" + Name + "': " + std::strerror(errno));
  Scratch = Name;
}

SelfTest::~SelfTest() {
  std::error_code Ignored;
  fs::remove_all(Scratch, Ignored);
}

void SelfTest::printVersions() const {
  const Outcome Asked =
      execute({Compiler, "--version"}, Scratch, CompilerPatience);
  utsname System = {};
  uname(&System);
  std::printf("Scythe %s, on %s\n%s %s %s\n", SCYTHE_VERSION,
              Asked.Lines.empty() ? "no compiler" : Asked.Lines.front().c_str(),
              System.sysname, System.release, System.machine);
  std::fflush(stdout);
}

bool SelfTest::run(const DeviceImpl &Device) {
  std::fflush(stdout);
  const std::string &Target = Device.Info.TargetName;
  const fs::path Program = Scratch / Target;
  Outcome Listed;
  if (!fs::exists(Program))
    Listed = execute({Compiler, "-fsycl", "-fsycl-targets=" + Target, "-O2",
                      "-fno-sycl-header-cache", Source, "-o", Program},
                     Scratch, CompilerPatience);
  // A driver might add lines of its own to the list.
  setenv("ONEAPI_DEVICE_SELECTOR", "native_cpu:*", /*replace=*/1);
  if (Listed.Failure.empty())
    Listed = execute({Program}, Scratch, CompilerPatience);
  if (!Listed.Failure.empty())
    return report("build", Listed);

  // This process has read the user's value already.
  const std::string Selector =
      Device.Backend.Name + (':' + std::to_string(Device.Index));
  setenv("ONEAPI_DEVICE_SELECTOR", Selector.c_str(), /*replace=*/1);
  bool Passed = true;
  for (const std::string &Name : Listed.Lines)
    Passed &= report(Name, execute({Program, Name}, Scratch, Patience));
  return Passed;
}

} // namespace scythe::runtime
