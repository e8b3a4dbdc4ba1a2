//===- backend_traits.hpp - The types of native objects ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// They are spelled without the drivers' headers, which few programs have.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_BACKEND_TRAITS_HPP
#define __SCYTHE_SYCL_DETAIL_BACKEND_TRAITS_HPP

#include <sycl/detail/buffer_base.hpp>
#include <sycl/detail/query.hpp>
#include <sycl/image.hpp>

struct _cl_platform_id;
struct _cl_device_id;
struct _cl_context;
struct _cl_command_queue;
struct _cl_event;
struct _cl_mem;
struct _cl_sampler;
struct _cl_kernel;
struct _cl_program;
struct CUctx_st;
struct CUstream_st;
struct CUevent_st;
struct ihipStream_t;
struct ihipEvent_t;

namespace __scythe {

template <sycl::backend, class _Class> struct __native_types {
  static_assert(!sizeof(_Class *),
                "this back end has no native object for this class");
};

template <sycl::backend _Backend, class _T, int _Dims, sycl::access_mode _Mode,
          sycl::target _Target, sycl::access::placeholder _Placeholder>
struct __native_types<_Backend,
                      sycl::accessor<_T, _Dims, _Mode, _Target, _Placeholder>> {
  using __result = _T *;
};
template <sycl::backend _Backend, class _T, int _Dims>
struct __native_types<_Backend, sycl::local_accessor<_T, _Dims>> {
  using __result = _T *;
};

#define __SCYTHE_NATIVE(name, input, result, ...)                              \
  struct __native_types<sycl::backend::name, sycl::__VA_ARGS__> {              \
    using __input = input;                                                     \
    using __result = result;                                                   \
  };
#define __SCYTHE_PLAIN(name, of, type)                                         \
  template <> __SCYTHE_NATIVE(name, type, type, of)
#define __SCYTHE_BUFFER(name, input, result)                                   \
  template <class _T, int _Dims, class _Allocator>                             \
  __SCYTHE_NATIVE(name, input, result, buffer<_T, _Dims, _Allocator>)

// clang-format off
__SCYTHE_PLAIN(opencl, platform, _cl_platform_id *)
__SCYTHE_PLAIN(opencl, device, _cl_device_id *)
__SCYTHE_PLAIN(opencl, context, _cl_context *)
__SCYTHE_PLAIN(opencl, queue, _cl_command_queue *)
__SCYTHE_PLAIN(opencl, kernel, _cl_kernel *)
__SCYTHE_BUFFER(opencl, _cl_mem *, std::vector<_cl_mem *>)
template <int _Dims, class _Allocator>
__SCYTHE_NATIVE(opencl, _cl_mem *, std::vector<_cl_mem *>,
                sampled_image<_Dims, _Allocator>)
template <int _Dims, class _Allocator>
__SCYTHE_NATIVE(opencl, _cl_mem *, std::vector<_cl_mem *>,
                unsampled_image<_Dims, _Allocator>)
template <>
__SCYTHE_NATIVE(opencl, _cl_event *, std::vector<_cl_event *>, event)
template <sycl::bundle_state _State>
__SCYTHE_NATIVE(opencl, _cl_program *, std::vector<_cl_program *>,
                kernel_bundle<_State>)

__SCYTHE_PLAIN(ext_oneapi_cuda, platform, std::vector<int>)
__SCYTHE_PLAIN(ext_oneapi_cuda, device, int)
__SCYTHE_PLAIN(ext_oneapi_cuda, queue, CUstream_st *)
__SCYTHE_PLAIN(ext_oneapi_cuda, event, CUevent_st *)
#ifdef SYCL_EXT_ONEAPI_BACKEND_CUDA_EXPERIMENTAL
// The types of the draft for this back end. Not with the other feature macros:
// the integration header reads those before a source can define the switch.
#define SYCL_BACKEND_CUDA 1
template <>
__SCYTHE_NATIVE(ext_oneapi_cuda, CUctx_st *, std::vector<CUctx_st *>, context)
__SCYTHE_BUFFER(ext_oneapi_cuda, _T *, _T *)
#else
__SCYTHE_PLAIN(ext_oneapi_cuda, context, CUctx_st *)
__SCYTHE_BUFFER(ext_oneapi_cuda, unsigned long long, unsigned long long)
#endif

__SCYTHE_PLAIN(ext_oneapi_hip, device, int)
__SCYTHE_PLAIN(ext_oneapi_hip, queue, ihipStream_t *)
__SCYTHE_PLAIN(ext_oneapi_hip, event, ihipEvent_t *)
__SCYTHE_BUFFER(ext_oneapi_hip, void *, void *)
#undef __SCYTHE_BUFFER
#undef __SCYTHE_PLAIN
#undef __SCYTHE_NATIVE

template <sycl::backend _Backend, class _Class>
auto __native(const __handle &__of, const char *__what,
              const void *__argument = nullptr) {
  // clang-format on
  if (__query<sycl::backend>(__of.__get(), "backend") != _Backend)
    __raise(sycl::errc::backend_mismatch,
            "a native object was asked of another back end than its own");
  return __query<typename __native_types<_Backend, _Class>::__result>(
      __of.__get(), __what, __argument);
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <backend _Backend> class backend_traits {
public:
  template <class _Class>
  using input_type =
      typename __scythe::__native_types<_Backend, _Class>::__input;
  template <class _Class>
  using return_type =
      typename __scythe::__native_types<_Backend, _Class>::__result;
};

template <backend _Backend, class _Class>
using backend_input_t =
    typename backend_traits<_Backend>::template input_type<_Class>;
template <backend _Backend, class _Class>
using backend_return_t =
    typename backend_traits<_Backend>::template return_type<_Class>;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_DETAIL_BACKEND_TRAITS_HPP
