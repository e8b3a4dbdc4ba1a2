//===- DeviceFilter.h - ONEAPI_DEVICE_SELECTOR ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_DEVICEFILTER_H
#define SCYTHE_SYCL_RUNTIME_CORE_DEVICEFILTER_H

#include "Backend.h"
#include <optional>
#include <string_view>

namespace scythe::runtime {

/// Says which devices a program may see.
class DeviceFilter {
public:
  /// Throws errc::invalid, with advice, if \p Text is malformed.
  explicit DeviceFilter(std::string Text);
  static const DeviceFilter &fromEnvironment();

  /// Empty if everything is let through.
  const std::string &text() const { return Text; }
  /// What to say if no device is left; it may be empty.
  std::string advice() const;
  /// False if the back end need not even be started.
  bool mayAccept(std::string_view Backend) const;
  bool accepts(std::string_view Backend, DeviceKind Kind, unsigned Index) const;

private:
  /// What is absent matches anything.
  struct Term {
    bool Discards = false;
    std::optional<std::string> Backend;
    std::optional<DeviceKind> Kind;
    std::optional<unsigned> Index;
  };

  void parseTerm(std::string_view Spelling);
  void parseDevice(Term Result, const std::string &Path);
  [[noreturn]] void refuse(const std::string &Reason) const;

  std::string Text;
  std::vector<Term> Terms;
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_DEVICEFILTER_H
