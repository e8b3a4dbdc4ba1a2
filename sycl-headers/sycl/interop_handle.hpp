//===- interop_handle.hpp - Native objects in a command ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_INTEROP_HANDLE_HPP
#define __SCYTHE_SYCL_INTEROP_HANDLE_HPP

#include <sycl/accessor.hpp>
#include <sycl/detail/backend_traits.hpp>

__SCYTHE_BEGIN_SYCL

/// The runtime keeps what these return alive until the command is complete.
class interop_handle {
public:
  interop_handle() = delete;
  explicit interop_handle(void *__object)
      : __impl(__scythe::__handle::__share(
            static_cast<__scythe_object *>(__object))) {}

  backend get_backend() const noexcept {
    return __scythe::__query<backend>(__impl.__get(), "backend");
  }

  template <backend _Backend = backend::opencl>
  backend_return_t<_Backend, queue> get_native_queue() const {
    return __scythe::__native<_Backend, queue>(__impl, "queue::native");
  }
  template <backend _Backend = backend::opencl>
  backend_return_t<_Backend, device> get_native_device() const {
    return __scythe::__native<_Backend, device>(__impl, "device::native");
  }
  template <backend _Backend = backend::opencl>
  backend_return_t<_Backend, context> get_native_context() const {
    return __scythe::__native<_Backend, context>(__impl, "context::native");
  }

  /// The start of the accessor's buffer, whatever the accessor's offset.
  template <backend _Backend = backend::opencl, class _T, int _Dims,
            access_mode _Mode, target _Target, access::placeholder _Placeholder>
  backend_return_t<_Backend, buffer<_T>> get_native_mem(
      const accessor<_T, _Dims, _Mode, _Target, _Placeholder> &__of) const {
    static_assert(_Target == target::device ||
                      _Target == target::constant_buffer,
                  "only an accessor with target::device has native memory");
    return __scythe::__native<_Backend, buffer<_T>>(
        __impl, "buffer::native",
        static_cast<const __scythe_accessor *>(&__of));
  }

  template <backend _Backend = backend::opencl, class _T, int _Dims,
            access_mode _Mode>
  backend_return_t<_Backend, unsampled_image<_Dims>>
  get_native_mem(const unsampled_image_accessor<_T, _Dims, _Mode> &__of) const {
    return __scythe::__native<_Backend, unsampled_image<_Dims>>(
        __impl, "image::native", &__of);
  }
  template <backend _Backend = backend::opencl, class _T, int _Dims>
  backend_return_t<_Backend, sampled_image<_Dims>>
  get_native_mem(const sampled_image_accessor<_T, _Dims> &__of) const {
    return __scythe::__native<_Backend, sampled_image<_Dims>>(
        __impl, "image::native", &__of);
  }

  /// A graph calls a native command each time it runs, with a real queue.
  bool ext_codeplay_has_graph() const noexcept { return false; }

private:
  __scythe::__handle __impl;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_INTEROP_HANDLE_HPP
