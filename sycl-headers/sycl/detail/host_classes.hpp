//===- host_classes.hpp - Names of the host API -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_HOST_CLASSES_HPP
#define __SCYTHE_SYCL_DETAIL_HOST_CLASSES_HPP

namespace sycl {

class context;
class device;
class event;
class handler;
class kernel;
class kernel_id;
class platform;
class queue;

enum class bundle_state { input, object, executable };
template <bundle_state> class kernel_bundle;

enum class backend {
  opencl,
  ext_oneapi_cuda,
  ext_oneapi_hip,
  ext_oneapi_native_cpu,
  /// No device has this one.
  ext_oneapi_level_zero
};

} // namespace sycl

#endif // __SCYTHE_SYCL_DETAIL_HOST_CLASSES_HPP
