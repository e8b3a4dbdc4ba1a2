//===- scythe-specialize.cpp - Compiles a kernel for a launch -------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The runtime starts this beside a program, which so never loads LLVM and
/// never waits for it.
//===----------------------------------------------------------------------===//

#include "llvm/SYCL/Prefixes.h"
#include "llvm/SYCL/Specialization.h"
#include "llvm/SYCL/WriteFile.h"
#include "llvm/Support/CachePruning.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/InitLLVM.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/WithColor.h"
#include <sys/resource.h>
#include <unistd.h>

using namespace llvm;
using namespace llvm::scythe;

static cl::opt<std::string> Output(cl::Positional, cl::Required,
                                   cl::desc("<file in the cache>"));

/// Takes \p Count elements off the front of \p Bytes, if it has so many.
template <class T> static std::vector<T> take(StringRef &Bytes, size_t Count) {
  std::vector<T> Elements(std::min(Count, Bytes.size() / sizeof(T)));
  copy(Bytes.take_front(Elements.size() * sizeof(T)),
       reinterpret_cast<char *>(Elements.data()));
  Bytes = Bytes.drop_front(Elements.size() * sizeof(T));
  return Elements;
}

static Expected<std::string> answer(const image::Request &Head,
                                    StringRef Rest) {
  LaunchFacts Known;
  Known.Facts = take<image::Fact>(Rest, Head.Facts);
  const std::vector<uint64_t> Words = take<uint64_t>(Rest, Head.ConstantWords);
  for (ArrayRef<uint64_t> Table = Words;
       Table.size() > 2 && Table[1] <= Table.size() - 2;
       Table = Table.drop_front(2 + Table[1]))
    Known.Constants[Table[0]] = Table.slice(2, Table[1]).vec();
  StringRef Target = Rest.substr(Head.KeyBytes, Head.TargetBytes);
  Target.consume_front("nvidia_gpu_");
  Known.Chip = Target;

  LLVMContext Context;
  DeviceJob Job;
  Job.SpecializeFor = &Known;
  Job.LLVMPrefix = llvmPrefix();
  Expected<std::unique_ptr<Module>> M =
      loadKeptIR(Rest.take_back(Head.IRBytes), Rest.take_front(Head.KeyBytes),
                 Context, Job);
  if (!M)
    return M.takeError();
  return specialize(**M, Job);
}

int main(int Argc, char **Argv) {
  const InitLLVM Init(Argc, Argv);
  cl::ParseCommandLineOptions(
      Argc, Argv,
      "Compiles a kernel for libscythe, which writes the request to stdin\n");
  const ExitOnError OrExit("scythe-specialize: error: ");
  const auto Input = OrExit(errorOrToExpected(MemoryBuffer::getSTDIN()));
  StringRef Rest = Input->getBuffer();
  const std::vector<image::Request> Head = take<image::Request>(Rest, 1);
  if (Head.empty() || Head[0].Version != image::Version ||
      Head[0].IRBytes > Rest.size())
    OrExit(createStringError(
        "the request is damaged or of another version; reinstall Scythe"));

  // The program may have ended, so nothing else would stop this or its tools.
  constexpr unsigned MostSeconds = 60, Niceness = 10;
  const rlimit Time = {MostSeconds, MostSeconds}, NoCore = {};
  setrlimit(RLIMIT_CPU, &Time);
  setrlimit(RLIMIT_CORE, &NoCore);
  setpriority(PRIO_PROCESS, 0, Niceness);

  // Other processes wait for the one that has the lock, and find its answer.
  int Lock = -1;
  OrExit(errorCodeToError(sys::fs::openFileForWrite(Output + ".lock", Lock,
                                                    sys::fs::CD_OpenAlways)));
  if (sys::fs::tryLockFile(Lock))
    return sys::fs::lockFile(Lock) ? 1 : 0;
  // An answer without an image keeps each later run from trying again.
  std::string Images;
  if (Error Failure = answer(Head[0], Rest).moveInto(Images))
    WithColor::defaultErrorHandler(std::move(Failure));
  Images += Input->getBuffer().drop_back(Head[0].IRBytes);
  OrExit(writeFile(Output, Images, sys::fs::owner_read | sys::fs::owner_write));
  sys::fs::remove(Output + ".lock");

  CachePruningPolicy Policy;
  Policy.Interval = std::chrono::seconds(10);
  Policy.Expiration = std::chrono::hours(30 * 24);
  Policy.MaxSizeBytes = uint64_t(256) << 20;
  Policy.MaxSizeFiles = 10000;
  pruneCache(sys::path::parent_path(Output), Policy);
}
