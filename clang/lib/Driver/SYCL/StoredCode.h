//===- StoredCode.h - Device IR kept for a device link ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// An object that imports or exports a SYCL_EXTERNAL function keeps each device
/// compilation's IR in a section that the linker drops. The format is described
/// in docs/formats.md.
///
/// It is no OffloadBinary, since Clang's linker wrapper would take that for
/// code that is its own to link.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_LIB_DRIVER_SYCL_STOREDCODE_H
#define SCYTHE_CLANG_LIB_DRIVER_SYCL_STOREDCODE_H

#include "Targets.h"

namespace clang::scythe {

inline constexpr StringRef StoredCodeSection = ".scythe.bitcode";

struct StoredCode {
  std::string Source; ///< The file's name, for messages.
  /// The image set that a device link must define; empty if the object has
  /// its images already.
  std::string ImageSetSymbol;
  std::vector<DeviceTarget> Targets;
  llvm::scythe::DeviceJob Job; ///< As the object was compiled.
  std::string Bitcode;
};

std::string serialize(const StoredCode &Code);
/// Reads records that lie back to back.
Expected<std::vector<StoredCode>> deserialize(StringRef Section);

/// Puts \p Records in \p M's section.
void storeCode(llvm::Module &M, StringRef Records);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_LIB_DRIVER_SYCL_STOREDCODE_H
