//===- Digest.cpp - A hash that is the same in every run ------------------===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#include "clang/Sema/SYCL/Digest.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace clang;
using namespace clang::scythe;

Digest &Digest::operator<<(uint64_t Number) {
  Bytes.append(reinterpret_cast<const char *>(&Number), sizeof Number);
  return *this;
}

Digest &Digest::operator<<(StringRef Text) {
  *this << Text.size();
  Bytes += Text;
  return *this;
}

uint64_t Digest::value() const { return llvm::xxh3_64bits(Bytes); }

std::string scythe::toHex(uint64_t Value) {
  return llvm::utohexstr(Value, /*LowerCase=*/true, /*Width=*/16);
}
