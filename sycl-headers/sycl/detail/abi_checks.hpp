//===- abi_checks.hpp - Settings that the runtime needs ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Our structs cross into libscythe, so a program must lay them out as it does.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_ABI_CHECKS_HPP
#define __SCYTHE_SYCL_DETAIL_ABI_CHECKS_HPP

namespace __scythe {
struct __packing_probe {
  void *__word;
};
static_assert(alignof(__packing_probe) == alignof(void *),
              "SYCL's classes cannot be packed: remove -fpack-struct, or end "
              "the '#pragma pack' before including <sycl/sycl.hpp>");
} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_ABI_CHECKS_HPP
