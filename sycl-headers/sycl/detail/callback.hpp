//===- callback.hpp - Code that the runtime calls ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_CALLBACK_HPP
#define __SCYTHE_SYCL_DETAIL_CALLBACK_HPP

#include <sycl/exception.hpp>

namespace __scythe {

/// The runtime will own \p __callable, which takes a `void *`. What that throws
/// travels through the runtime as an error.
template <class _Callable>
__scythe_callback __make_callback(_Callable __callable) {
  return {new _Callable(static_cast<_Callable &&>(__callable)),
          [](void *__state, void *__argument) -> __scythe_status {
            __SCYTHE_TRY { (*static_cast<_Callable *>(__state))(__argument); }
            __SCYTHE_CATCH { return __wrap_current_exception(); }
            return nullptr;
          },
          [](void *__state) { delete static_cast<_Callable *>(__state); }};
}

/// A template, so that a program pays for it only if it has a handler.
template <class _Handler>
__scythe_callback __callback_of(const _Handler &__handler) {
  if (!__handler)
    return {};
  return __make_callback([__handler](void *__argument) {
    const auto &__errors = *static_cast<const __scythe_objects *>(__argument);
    sycl::exception_list __list;
    for (std::size_t __i = 0; __i != __errors.__count; ++__i) {
      __scythe_retain(__errors.__first[__i]);
      __SCYTHE_TRY { __throw(__errors.__first[__i]); }
      __SCYTHE_CATCH { __list.__errors.push_back(std::current_exception()); }
    }
    __handler(static_cast<sycl::exception_list &&>(__list));
  });
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_CALLBACK_HPP
