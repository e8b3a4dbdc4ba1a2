//===- aspect_names.h - The name of each sycl::aspect -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_ASPECT_NAMES_H
#define __SCYTHE_ASPECT_NAMES_H

namespace scythe {

/// By value, for the messages of the compiler and the runtime.
inline constexpr const char *AspectNames[] = {
// NOLINTNEXTLINE(bugprone-reserved-identifier): programs know it by this name.
#define __SYCL_ASPECT(Name, Value) #Name,
#include "../sycl/info/aspects.def"
#undef __SYCL_ASPECT
};

} // namespace scythe

#endif // __SCYTHE_ASPECT_NAMES_H
