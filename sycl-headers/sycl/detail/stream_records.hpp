//===- stream_records.hpp - What kernels write to a stream ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A kernel only logs its values, and the runtime formats them once it has
/// ended. The layout is part of the ABI: enumerators may only be added.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_STREAM_RECORDS_HPP
#define __SCYTHE_SYCL_DETAIL_STREAM_RECORDS_HPP

#include <cstdint>
#include <sycl/detail/namespace.hpp>

__SCYTHE_BEGIN_SYCL

enum class stream_manipulator {
  flush,
  dec,
  hex,
  oct,
  noshowbase,
  showbase,
  noshowpos,
  showpos,
  endl,
  fixed,
  scientific,
  hexfloat,
  defaultfloat
};

__SCYTHE_END_SYCL

namespace __scythe {

enum class __record_kind : std::uint8_t {
  __text,         ///< Up to eight characters, padded with zeros.
  __text_to_come, ///< Eight characters of a longer string.
  __signed_value,
  __narrow_signed_value, ///< Shown with 32 bits in other bases.
  __unsigned_value,
  __float_bits,
  __double_bits,
  __address,
  __manipulator,
  __precision,
  __width
};

struct __stream_record {
  std::uint64_t __work_item : 56;
  std::uint64_t __kind : 8;
  std::uint64_t __value;
};

/// Followed by its records.
struct alignas(__stream_record) __stream_log {
  std::uint32_t __capacity;
  std::uint32_t __claimed; ///< More than the capacity if records were lost.

  __stream_record *__records() {
    return reinterpret_cast<__stream_record *>(this + 1);
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_STREAM_RECORDS_HPP
