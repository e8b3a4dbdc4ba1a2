//===- Settings.cpp - What SCYTHE_SPECIALIZE asks for ---------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "Settings.h"
#include "core/Failure.h"
#include <algorithm>
#include <cstdlib>

namespace scythe::runtime {

static SpecializeSettings parse(std::string_view Text) {
  using Settings = SpecializeSettings;
  static constexpr std::pair<std::string_view, bool Settings::*> Words[] = {
      {"off", &Settings::Off},
      {"no-sizes", &Settings::NoSizes},
      {"no-scalars", &Settings::NoScalars},
      {"no-pointers", &Settings::NoPointers},
      {"eager", &Settings::Eager},
      {"verbose", &Settings::Verbose}};
  Settings Result;
  while (!Text.empty()) {
    const std::string_view Given = Text.substr(0, Text.find(','));
    Text.remove_prefix(std::min(Given.size() + 1, Text.size()));
    const auto *Found =
        std::find_if(std::begin(Words), std::end(Words),
                     [&](const auto &Known) { return Known.first == Given; });
    if (Found == std::end(Words))
      raise(errc::invalid,
            "SCYTHE_SPECIALIZE holds '" + std::string(Given) +
                "'; it takes off, no-sizes, no-scalars, no-pointers, eager and "
                "verbose, joined by commas");
    Result.*Found->second = true;
  }
  return Result;
}

const SpecializeSettings &SpecializeSettings::get() {
  static const SpecializeSettings Settings = [] {
    const char *Text = std::getenv("SCYTHE_SPECIALIZE");
    return parse(Text ? Text : "");
  }();
  return Settings;
}

} // namespace scythe::runtime
