//===- kernel.hpp - The kernel and kernel_id classes ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KERNEL_HPP
#define __SCYTHE_SYCL_KERNEL_HPP

#include <sycl/context.hpp>
#include <sycl/detail/kernel_entry.hpp>

__SCYTHE_BEGIN_SYCL

class kernel_id : public __scythe::__shared<kernel_id> {
public:
  using __shared::__shared;
  kernel_id() = delete;
  const char *get_name() const noexcept {
    return __scythe::__query<const char *>(__impl.__get(), "kernel_id::name");
  }
};

class kernel : public __scythe::__shared<kernel> {
public:
  using __shared::__shared;
  kernel() = delete;

  __SCYTHE_INFO_MEMBERS
  template <class _Param>
  typename _Param::return_type get_info(const device &__device) const {
    return __scythe::__query<typename _Param::return_type>(
        __impl.__get(), _Param::__name, __device.__impl.__get());
  }
  context get_context() const {
    return __scythe::__query<context>(__impl.__get(), "context");
  }
  inline kernel_bundle<bundle_state::executable> get_kernel_bundle() const;
};

template <class _Name> kernel_id get_kernel_id() {
  const __scythe_symbol_name __name{__scythe::__this_module,
                                    __scythe::__kernel_named<_Name>::__key()};
  return __scythe::__query<kernel_id>(nullptr, "program::kernel_id", &__name);
}

inline std::vector<kernel_id> get_kernel_ids() {
  return __scythe::__query<std::vector<kernel_id>>(nullptr,
                                                   "program::kernel_ids");
}

inline bool is_compatible(const std::vector<kernel_id> &__ids,
                          const device &__device) {
  for (const kernel_id &__id : __ids)
    if (!__scythe::__query<bool>(__id.__impl.__get(), "kernel_id::suits",
                                 __device.__impl.__get()))
      return false;
  return true;
}

template <class _Name> bool is_compatible(const device &__device) {
  return is_compatible({get_kernel_id<_Name>()}, __device);
}

__SCYTHE_END_SYCL

template <> struct std::hash<sycl::kernel_id> : __scythe::__hasher {};
template <> struct std::hash<sycl::kernel> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_KERNEL_HPP
