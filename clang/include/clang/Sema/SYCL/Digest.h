//===- Digest.h - A hash that is the same in every run ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_CLANG_SEMA_SYCL_DIGEST_H
#define SCYTHE_CLANG_SEMA_SYCL_DIGEST_H

#include "clang/Basic/LLVM.h"
#include <cstdint>
#include <string>

namespace clang::scythe {

/// Builds a digest from numbers and texts.
class Digest {
public:
  Digest &operator<<(uint64_t Number);
  Digest &operator<<(StringRef Text);
  uint64_t value() const;

private:
  std::string Bytes;
};

/// Sixteen hexadecimal digits.
std::string toHex(uint64_t Value);

} // namespace clang::scythe

#endif // SCYTHE_CLANG_SEMA_SYCL_DIGEST_H
