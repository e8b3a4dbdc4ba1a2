//===- platform.hpp - The platform class ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_PLATFORM_HPP
#define __SCYTHE_SYCL_PLATFORM_HPP

#include <sycl/device.hpp>

__SCYTHE_BEGIN_SYCL

class platform : public __scythe::__shared<platform> {
public:
  using __shared::__shared;
  platform() : platform(device().get_platform()) {}
  explicit platform(const __scythe::__selector &__pick)
      : platform(device(__pick).get_platform()) {}

  static std::vector<platform> get_platforms() {
    return __scythe::__query<std::vector<platform>>(nullptr,
                                                    "program::platforms");
  }

  __SCYTHE_INFO_MEMBERS
  std::vector<device>
  get_devices(info::device_type __type = info::device_type::all) const {
    return __scythe::__query<std::vector<device>>(
        __impl.__get(), "platform::devices",
        static_cast<__scythe_word>(__type));
  }
  /// The context of the queues that are given none.
  inline context khr_get_default_context() const;

  bool has(aspect __aspect) const {
    return __scythe::__query<bool>(__impl.__get(), "has",
                                   static_cast<__scythe_word>(__aspect));
  }
  bool has_extension(const std::string &) const { return false; }
  bool is_host() const { return false; }
};

inline platform device::get_platform() const {
  return get_info<info::device::platform>();
}

__SCYTHE_END_SYCL

template <> struct std::hash<sycl::platform> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_PLATFORM_HPP
