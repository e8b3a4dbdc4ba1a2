//===- StreamOutput.h - Formatting for sycl::stream -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_CORE_STREAMOUTPUT_H
#define SCYTHE_SYCL_RUNTIME_CORE_STREAMOUTPUT_H

#include "sycl/detail/stream_records.hpp"

namespace scythe::runtime {

/// Prints each work-item's text, in one piece up to each flush.
void printAndClear(__scythe::__stream_log &Log);

} // namespace scythe::runtime

#endif // SCYTHE_SYCL_RUNTIME_CORE_STREAMOUTPUT_H
