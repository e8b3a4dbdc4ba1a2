//===- query-types.hpp - The matrices that a device takes -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_QUERY_TYPES_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_QUERY_TYPES_HPP

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sycl::ext::oneapi::experimental {
namespace matrix {

enum class matrix_type {
  bf16,
  fp16,
  tf32,
  fp32,
  fp64,
  sint8,
  sint16,
  sint32,
  sint64,
  uint8,
  uint16,
  uint32,
  uint64
};

struct combination {
  std::size_t max_msize, max_nsize, max_ksize;
  std::size_t msize, nsize, ksize;
  matrix_type atype, btype, ctype, dtype;

  // The runtime gives a byte for each member, and no maxima.
  std::uint64_t __pack() const {
    std::uint64_t __word = 0;
    for (matrix_type __type : {dtype, ctype, btype, atype})
      __word = __word << 8 | static_cast<unsigned>(__type);
    return __word << 24 | ksize << 16 | nsize << 8 | msize;
  }
  static combination __unpack(std::uint64_t __word) {
    const auto __byte = [=](int __i) -> std::size_t {
      return __word >> 8 * __i & 255;
    };
    const auto __type = [=](int __i) {
      return static_cast<matrix_type>(__byte(__i));
    };
    return {0,         0,         0,         __byte(0), __byte(1),
            __byte(2), __type(3), __type(4), __type(5), __type(6)};
  }
};

} // namespace matrix

namespace info::device {
struct matrix_combinations {
  using return_type = std::vector<matrix::combination>;
  static constexpr const char *__name = "device::matrix_combinations";
};
} // namespace info::device

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_QUERY_TYPES_HPP
