//===- Settings.h - What SCYTHE_SPECIALIZE asks for -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_SPECIALIZE_SETTINGS_H
#define SCYTHE_SYCL_RUNTIME_SPECIALIZE_SETTINGS_H

namespace scythe::runtime {

struct SpecializeSettings {
  bool Off = false;
  bool NoSizes = false, NoScalars = false, NoPointers = false;
  /// Every launch waits for its form, however little work it has.
  bool Eager = false;
  bool Verbose = false;

  /// Throws if the variable holds an unknown word.
  static const SpecializeSettings &get();
};

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_SPECIALIZE_SETTINGS_H
