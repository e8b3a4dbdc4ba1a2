//===- context.hpp - The context class --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_CONTEXT_HPP
#define __SCYTHE_SYCL_CONTEXT_HPP

#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

__SCYTHE_BEGIN_SYCL

class context : public __scythe::__shared<context>,
                public __scythe::__with_properties<context> {
public:
  using __shared::__shared;
  context() : context(device()) {}
  explicit context(const property_list &__list) : context(device(), __list) {}
  explicit context(const async_handler &__handler,
                   const property_list &__list = {})
      : context(device(), __handler, __list) {}

  explicit context(const device &__device, const property_list &__list = {})
      : context(std::vector<device>{__device}, __list) {}
  explicit context(const device &__device, const async_handler &__handler,
                   const property_list &__list = {})
      : context(std::vector<device>{__device}, __handler, __list) {}
  explicit context(const platform &__platform, const property_list &__list = {})
      : context(__platform.get_devices(), __list) {}
  explicit context(const platform &__platform, const async_handler &__handler,
                   const property_list &__list = {})
      : context(__platform.get_devices(), __handler, __list) {}
  explicit context(const std::vector<device> &__devices,
                   const property_list &__list = {}) {
    __create(__devices, {}, __list);
  }
  explicit context(const std::vector<device> &__devices,
                   const async_handler &__handler,
                   const property_list &__list = {}) {
    __create(__devices, __scythe::__callback_of(__handler), __list);
  }

  __SCYTHE_INFO_MEMBERS
  platform get_platform() const { return get_info<info::context::platform>(); }
  std::vector<device> get_devices() const {
    return get_info<info::context::devices>();
  }
  bool is_host() const { return false; }

private:
  void __create(const std::vector<device> &__devices,
                const __scythe_callback &__handler,
                const property_list &__list) {
    __scythe::__check(__scythe_context_create(__scythe::__objects_of(__devices),
                                              &__handler, __list.__get(),
                                              __impl.__out()));
  }
};

inline context platform::khr_get_default_context() const {
  return __scythe::__query<context>(__impl.__get(),
                                    "platform::default_context");
}

inline exception::exception(const context &__context, std::error_code __code,
                            const std::string &__what)
    : exception(__code, __what) {
  __context_ = __context.__impl;
}

inline context exception::get_context() const {
  if (!has_context())
    __scythe::__raise(errc::invalid, "the exception has no context");
  return context(__scythe::__adopt{__context_});
}

__SCYTHE_END_SYCL

template <> struct std::hash<sycl::context> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_CONTEXT_HPP
