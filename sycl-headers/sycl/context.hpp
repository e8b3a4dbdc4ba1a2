//===- context.hpp - The context class --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_CONTEXT_HPP
#define __SCYTHE_SYCL_CONTEXT_HPP

#include <sycl/platform.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

class context : public __scythe::__shared<context>,
                public __scythe::__with_properties<context> {
public:
  using __shared::__shared;
  context() : context(device()) {}
  explicit context(const property_list &__list) : context(device(), __list) {}
  explicit context(const async_handler &__handler,
                   const property_list &__list = {})
      : context(device(), __handler, __list) {}

  explicit context(const device &, const property_list & = {});
  explicit context(const device &, const async_handler &,
                   const property_list & = {});
  explicit context(const platform &, const property_list & = {});
  explicit context(const platform &, const async_handler &,
                   const property_list & = {});
  explicit context(const std::vector<device> &, const property_list & = {});
  explicit context(const std::vector<device> &, const async_handler &,
                   const property_list & = {});

  backend get_backend() const noexcept;
  platform get_platform() const;
  std::vector<device> get_devices() const;
  template <class _Param> typename _Param::return_type get_info() const;
  bool is_host() const { return false; }

  const __scythe::__property_values &__properties() const noexcept;
};

} // namespace sycl

template <> struct std::hash<sycl::context> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_CONTEXT_HPP
