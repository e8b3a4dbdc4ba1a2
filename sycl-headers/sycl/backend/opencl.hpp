//===- opencl.hpp - Interoperability with OpenCL ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BACKEND_OPENCL_HPP
#define __SCYTHE_SYCL_BACKEND_OPENCL_HPP

#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 300
#endif

#include <CL/cl.h>
#include <sycl/sycl.hpp>

__SCYTHE_BEGIN_SYCL
namespace opencl {

/// \p __of is a platform or a device.
template <class _Class>
bool has_extension(const _Class &__of, const std::string &__name) {
  if (__of.get_backend() != backend::opencl)
    __scythe::__raise(errc::backend_mismatch,
                      "opencl::has_extension was asked of another back end");
  return __scythe::__query<bool>(__of.__impl.__get(), "has_native_extension",
                                 __name.c_str());
}

} // namespace opencl
__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BACKEND_OPENCL_HPP
