//===- Build.h - What the steps of one command share ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_BUILD_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_BUILD_H

#include "Installation.h"
#include "Options.h"
#include "clang/Driver/Compilation.h"
#include "clang/Frontend/SYCL/HeaderCache.h"

namespace clang::scythe {

struct Build {
  const Options &Given;
  const Installation &Home;
  driver::Compilation &Jobs;
  HeaderCache Cache;

  /// Whether the command line has one of Clang's options.
  template <class... Ids> bool has(Ids... Option) const {
    return Jobs.getArgs().hasArg(Option...);
  }
  bool isVerbose() const;
  /// The file is removed when the command ends.
  std::string makeTemporary(StringRef Stem, StringRef Suffix) const;
  void warn(const Twine &Message) const;

  /// The settings of a code generator that no source file decides.
  Expected<llvm::scythe::DeviceJob> complete(llvm::scythe::DeviceJob Job,
                                             const DeviceTarget &Target) const;
};

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_BUILD_H
