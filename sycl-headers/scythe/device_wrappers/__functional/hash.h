//===- hash.h - libc++'s std::hash for a device -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// libc++ hashes strings in its shared library, but keeps the same code here
/// for systems whose library is older.
//===----------------------------------------------------------------------===//

#include <__config>

#undef _LIBCPP_AVAILABILITY_HAS_HASH_MEMORY
#define _LIBCPP_AVAILABILITY_HAS_HASH_MEMORY 0
#include_next <__functional/hash.h>
