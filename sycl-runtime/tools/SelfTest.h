//===- SelfTest.h - sycl-ls --check -----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The checks are examples/self-test.cpp, built on the spot since only then is
/// a GPU's architecture known. Each runs in a process of its own, which a
/// device may crash or hang.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_TOOLS_SELFTEST_H
#define SCYTHE_SYCL_RUNTIME_TOOLS_SELFTEST_H

#include "core/Devices.h"
#include <chrono>
#include <filesystem>

namespace scythe::runtime {

class SelfTest {
public:
  /// \p Patience is the time that each check gets.
  explicit SelfTest(std::chrono::seconds Patience);
  ~SelfTest();

  void printVersions() const;
  /// Prints a line for each check, and returns whether all passed.
  bool run(const DeviceImpl &Device);

private:
  const std::chrono::seconds Patience;
  std::filesystem::path Compiler, Source, Scratch;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_TOOLS_SELFTEST_H
