//===- backend.hpp - To and from native objects -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// OpenCL objects are retained in both directions. Those of CUDA and HIP stay
/// with whoever created them.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BACKEND_HPP
#define __SCYTHE_SYCL_BACKEND_HPP

#include <sycl/buffer.hpp>
#include <sycl/kernel_bundle.hpp>
#include <sycl/queue.hpp>

namespace __scythe {

template <sycl::backend _Backend, class _Native>
__scythe_native __describe_native(__scythe_native_kind __kind, _Native __object,
                                  const sycl::context *__context = nullptr) {
  __scythe_native __result{};
  __result.__backend = static_cast<int>(_Backend);
  __result.__kind = __kind;
  if constexpr (std::is_pointer_v<_Native>)
    __result.__handle = reinterpret_cast<__scythe_word>(__object);
  else
    __result.__handle = static_cast<__scythe_word>(__object);
  if (__context)
    __result.__context = __context->__impl.__get();
  return __result;
}

inline __adopt __adopt_native(const __scythe_native &__object) {
  __adopt __result;
  __check(__scythe_native_adopt(&__object, __result.__impl.__out()));
  return __result;
}

template <sycl::backend _Backend, class _Image, class... _Rest>
_Image __adopt_image(int __dims, _cl_mem *__object,
                     const sycl::context &__context,
                     const sycl::event &__available, _Rest... __rest) {
  __scythe_texels __layout = {};
  __layout.__dims = __dims;
  __scythe_native __native = __describe_native<_Backend>(
      __scythe_native_kind::__buffer, __object, &__context);
  __native.__available = __available.__impl.__get();
  __native.__image = &__layout;
  return _Image(__adopt_native(__native), __layout, __rest...);
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _Traits>
std::basic_ostream<char, _Traits> &
operator<<(std::basic_ostream<char, _Traits> &__out, backend __which) {
  switch (__which) {
  case backend::opencl:
    return __out << "opencl";
  case backend::ext_oneapi_cuda:
    return __out << "ext_oneapi_cuda";
  case backend::ext_oneapi_hip:
    return __out << "ext_oneapi_hip";
  case backend::ext_oneapi_native_cpu:
    return __out << "ext_oneapi_native_cpu";
  case backend::ext_oneapi_level_zero:
    return __out << "ext_oneapi_level_zero";
  }
  return __out << "unknown";
}

template <backend _Backend, class _Class>
backend_return_t<_Backend, _Class> get_native(const _Class &__object) {
  return __scythe::__native<_Backend, _Class>(__object.__impl, "native");
}

template <backend _Backend, class _T, int _Dims, class _Allocator>
backend_return_t<_Backend, buffer<_T, _Dims, _Allocator>>
get_native(const buffer<_T, _Dims, _Allocator> &__object) {
  static_assert(_Backend == backend::opencl,
                "take a buffer's memory from interop_handle::get_native_mem");
  return __scythe::__query<std::vector<_cl_mem *>>(__object.__impl.__get(),
                                                   "native");
}

template <backend _Backend, int _Dims, class _Allocator>
auto get_native(const sampled_image<_Dims, _Allocator> &__object) {
  return get_native<_Backend>(__object.__bytes);
}
template <backend _Backend, int _Dims, class _Allocator>
auto get_native(const unsampled_image<_Dims, _Allocator> &__object) {
  return get_native<_Backend>(__object.__bytes);
}

/// In a kernel, on any back end: the start of the accessor's memory.
template <backend _Backend, class _T, int _Dims, access_mode _Mode,
          target _Target, access::placeholder _Placeholder>
_T *get_native(const accessor<_T, _Dims, _Mode, _Target, _Placeholder> &__of) {
  return const_cast<_T *>(static_cast<const _T *>(__of.get_pointer()));
}
template <backend _Backend, class _T, int _Dims>
_T *get_native(const local_accessor<_T, _Dims> &__of) {
  return __of.get_pointer();
}

template <backend _Backend>
platform make_platform(const backend_input_t<_Backend, platform> &__object) {
  static_assert(_Backend == backend::opencl,
                "take the platform from a device that make_device gives");
  return platform(
      __scythe::__adopt_native(__scythe::__describe_native<_Backend>(
          __scythe_native_kind::__platform, __object)));
}

template <backend _Backend>
device make_device(const backend_input_t<_Backend, device> &__object) {
  return device(__scythe::__adopt_native(__scythe::__describe_native<_Backend>(
      __scythe_native_kind::__device, __object)));
}

template <backend _Backend>
context make_context(const backend_input_t<_Backend, context> &__object,
                     const async_handler &__handler = {}) {
  __scythe_native __native = __scythe::__describe_native<_Backend>(
      __scythe_native_kind::__context, __object);
  __native.__handler = __scythe::__callback_of(__handler);
  return context(__scythe::__adopt_native(__native));
}

template <backend _Backend>
queue make_queue(const backend_input_t<_Backend, queue> &__object,
                 const context &__context,
                 const async_handler &__handler = {}) {
  __scythe_native __native = __scythe::__describe_native<_Backend>(
      __scythe_native_kind::__queue, __object, &__context);
  __native.__handler = __scythe::__callback_of(__handler);
  return queue(__scythe::__adopt_native(__native));
}

template <backend _Backend>
event make_event(const backend_input_t<_Backend, event> &__object,
                 const context &__context) {
  return event(__scythe::__adopt_native(__scythe::__describe_native<_Backend>(
      __scythe_native_kind::__event, __object, &__context)));
}

/// DPC++ takes what get_native gave.
template <backend _Backend,
          __scythe::__require<_Backend == backend::opencl> = 0>
event make_event(const backend_return_t<_Backend, event> &__objects,
                 const context &__context) {
  if (__objects.size() != 1)
    __scythe::__raise(errc::invalid, "make_event takes exactly one cl_event");
  return make_event<_Backend>(__objects[0], __context);
}

/// The native object has the results once the buffer is destroyed.
template <backend _Backend, class _T, int _Dims = 1,
          class _Allocator = buffer_allocator<std::remove_const_t<_T>>>
buffer<_T, _Dims, _Allocator> make_buffer(
    const backend_input_t<_Backend, buffer<_T, _Dims, _Allocator>> &__object,
    const context &__context, const event &__available = {}) {
  static_assert(_Backend == backend::opencl && _Dims == 1,
                "only a cl_mem can become a buffer, of one dimension");
  __scythe_native __native = __scythe::__describe_native<_Backend>(
      __scythe_native_kind::__buffer, __object, &__context);
  __native.__available = __available.__impl.__get();
  return buffer<_T, _Dims, _Allocator>(__scythe::__adopt_native(__native));
}

template <backend _Backend, int _Dims = 1, class _Allocator = image_allocator>
sampled_image<_Dims, _Allocator> make_sampled_image(
    const backend_input_t<_Backend, sampled_image<_Dims, _Allocator>> &__object,
    const context &__context, image_sampler __modes,
    const event &__available = {}) {
  return __scythe::__adopt_image<_Backend, sampled_image<_Dims, _Allocator>>(
      _Dims, __object, __context, __available, __modes);
}

template <backend _Backend, int _Dims = 1, class _Allocator = image_allocator>
unsampled_image<_Dims, _Allocator> make_unsampled_image(
    const backend_input_t<_Backend, unsampled_image<_Dims, _Allocator>>
        &__object,
    const context &__context, const event &__available = {}) {
  return __scythe::__adopt_image<_Backend, unsampled_image<_Dims, _Allocator>>(
      _Dims, __object, __context, __available);
}

template <backend _Backend>
kernel make_kernel(const backend_input_t<_Backend, kernel> &__object,
                   const context &__context) {
  return kernel(__scythe::__adopt_native(__scythe::__describe_native<_Backend>(
      __scythe_native_kind::__kernel, __object, &__context)));
}

template <backend _Backend, bundle_state _State>
kernel_bundle<_State> make_kernel_bundle(
    const backend_input_t<_Backend, kernel_bundle<_State>> &__object,
    const context &__context) {
  __scythe_native __native = __scythe::__describe_native<_Backend>(
      __scythe_native_kind::__bundle, __object, &__context);
  __native.__is_executable = _State == bundle_state::executable;
  return kernel_bundle<_State>(
      __scythe::__bundle(__scythe::__adopt_native(__native)));
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BACKEND_HPP
