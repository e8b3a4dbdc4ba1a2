//===- host_classes.hpp - Names of the host API -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_HOST_CLASSES_HPP
#define __SCYTHE_SYCL_DETAIL_HOST_CLASSES_HPP

#include <sycl/detail/namespace.hpp>

__SCYTHE_BEGIN_SYCL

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

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};

enum class backend {
  opencl,
  ext_oneapi_cuda,
  ext_oneapi_hip,
  ext_oneapi_native_cpu,
  /// No device has this one.
  ext_oneapi_level_zero,
  cuda = ext_oneapi_cuda
};

namespace usm {
enum class alloc { host, device, shared, unknown };
} // namespace usm

__SCYTHE_END_SYCL

namespace sycl::ext::oneapi::experimental {
enum class graph_state { modifiable, executable };
enum class queue_state { executing, recording };
enum class node_type {
  empty,
  subgraph,
  kernel,
  memcpy,
  memset,
  memfill,
  prefetch,
  memadvise,
  ext_oneapi_barrier,
  host_task,
  native_command
};
template <graph_state = graph_state::modifiable> class command_graph;
template <class> class dynamic_parameter;
template <class, int = 1> class dynamic_local_accessor;
} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_DETAIL_HOST_CLASSES_HPP
