//===- specialization_request.h - What to compile in ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The runtime gives scythe-specialize a request and then Header::IR. The
/// answer is a file with images of the one kernel, or none if it cannot be
/// compiled, and then the request.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SPECIALIZATION_REQUEST_H
#define __SCYTHE_SPECIALIZATION_REQUEST_H

#include "image_format.h"

namespace scythe::image {

/// The fact about a pointer is a set of these, and its allocation's number
/// times \c FirstAllocation. Pointers with different numbers, none of them
/// zero, lead to different memory.
enum PointerFact : std::uint64_t { IsAligned = 1, FirstAllocation = 2 };
inline constexpr std::uint64_t PointerAlignment = 16;

struct Fact {
  Input About;
  std::uint32_t Padding;
  std::uint64_t Value;
};

/// The arrays that it counts follow it, in this order.
struct Request {
  std::uint32_t Version; ///< That of images.
  std::uint32_t Facts;
  /// The table that __scythe::__find_constant reads.
  std::uint32_t ConstantWords;
  std::uint32_t KeyBytes;
  /// The device's own value of -fsycl-targets=.
  std::uint32_t TargetBytes;
  std::uint32_t IRBytes;
  std::uint64_t ImageChecksum;
};

} // namespace scythe::image

#endif // __SCYTHE_SPECIALIZATION_REQUEST_H
