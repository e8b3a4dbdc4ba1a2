//===- platform.hpp - The platform class ------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_PLATFORM_HPP
#define __SCYTHE_SYCL_PLATFORM_HPP

#include <sycl/device.hpp>

namespace sycl {

class platform : public __scythe::__shared<platform> {
public:
  using __shared::__shared;
  platform() : platform(default_selector_v) {}
  explicit platform(const __scythe::__selector &);

  static std::vector<platform> get_platforms();

  backend get_backend() const noexcept;
  std::vector<device>
      get_devices(info::device_type = info::device_type::all) const;
  template <class _Param> typename _Param::return_type get_info() const;
  /// The context of the queues that are given none.
  context khr_get_default_context() const;

  bool has(aspect) const;
  bool has_extension(const std::string &) const;
  bool is_host() const { return false; }
};

} // namespace sycl

template <> struct std::hash<sycl::platform> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_PLATFORM_HPP
