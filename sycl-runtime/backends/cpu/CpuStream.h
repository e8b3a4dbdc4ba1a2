//===- CpuStream.h - An in-order queue on the CPU ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Commands go into a ring, from which a worker or a waiting thread runs them.
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_CPUSTREAM_H
#define SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_CPUSTREAM_H

#include "KernelLaunch.h"

namespace scythe::runtime::cpu {

std::unique_ptr<Stream> createCpuStream(ThreadPool &Pool,
                                        cpu_abi::InstructionSet Host);

} // namespace scythe::runtime::cpu

#endif // SCYTHE_SYCL_RUNTIME_BACKENDS_CPU_CPUSTREAM_H
