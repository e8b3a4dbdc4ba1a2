//===- harness.h - Timing and reporting -------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Timing and reporting shared by the SYCL benchmarks and their CUDA twins.
/// Each result is one line on stdout, `NAME VALUE UNIT`, and VALUE is a time.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_BENCHMARKS_HARNESS_H
#define SCYTHE_BENCHMARKS_HARNESS_H

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <vector>

namespace bench {

constexpr int WarmUps = 2;

/// Median wall-clock seconds of `Run`, which must launch and then wait.
template <typename Fn> double medianSeconds(int Repeats, Fn Run) {
  using Clock = std::chrono::steady_clock;
  for (int I = 0; I < WarmUps; ++I)
    Run();
  std::vector<double> Times;
  for (int I = 0; I < Repeats; ++I) {
    const auto Start = Clock::now();
    Run();
    Times.push_back(
        std::chrono::duration<double>(Clock::now() - Start).count());
  }
  std::sort(Times.begin(), Times.end());
  return Times[Times.size() / 2];
}

struct Result {
  double Seconds;
  bool Correct;
};

enum class Unit { Milliseconds, Microseconds };

/// Runs the benchmarks named on the command line, or all if none is named.
class Suite {
public:
  Suite(int Argc, char **Argv, Unit U)
      : Pending(Argv + 1, Argv + Argc), RunAll(Argc == 1), TimeUnit(U) {}

  /// A wrong result prints no time, so it can never be quoted as a figure.
  template <typename Fn> void run(const char *Name, Fn Measure) {
    const auto Named = std::remove(Pending.begin(), Pending.end(), Name);
    if (!RunAll && Named == Pending.end())
      return;
    Pending.erase(Named, Pending.end());

    const Result R = Measure();
    if (!R.Correct) {
      std::fprintf(stderr, "%s: wrong result\n", Name);
      Failed = true;
    } else if (TimeUnit == Unit::Milliseconds) {
      std::printf("%s %.4f ms\n", Name, R.Seconds * 1e3);
    } else {
      std::printf("%s %.3f us\n", Name, R.Seconds * 1e6);
    }
    std::fflush(stdout);
  }

  int exitCode() const {
    for (const std::string &Name : Pending)
      std::fprintf(stderr, "%s: no such benchmark\n", Name.c_str());
    return Failed || !Pending.empty() ? 1 : 0;
  }

private:
  std::vector<std::string> Pending;
  bool RunAll;
  Unit TimeUnit;
  bool Failed = false;
};

} // namespace bench

#endif // SCYTHE_BENCHMARKS_HARNESS_H
