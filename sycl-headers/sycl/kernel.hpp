//===- kernel.hpp - The kernel and kernel_id classes ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KERNEL_HPP
#define __SCYTHE_SYCL_KERNEL_HPP

#include <sycl/context.hpp>
#include <sycl/detail/kernel_entry.hpp>

namespace sycl {

class kernel_id : public __scythe::__shared<kernel_id> {
public:
  using __shared::__shared;
  kernel_id() = delete;
  const char *get_name() const noexcept;
};

class kernel : public __scythe::__shared<kernel> {
public:
  using __shared::__shared;
  kernel() = delete;

  backend get_backend() const noexcept;
  context get_context() const;
  kernel_bundle<bundle_state::executable> get_kernel_bundle() const;
  template <class _Param> typename _Param::return_type get_info() const;
  template <class _Param>
  typename _Param::return_type get_info(const device &) const;
};

} // namespace sycl

namespace __scythe {
sycl::kernel_id __find_kernel(__module *, const char *__key);
} // namespace __scythe

namespace sycl {

template <class _Name> kernel_id get_kernel_id() {
  return __scythe::__find_kernel(__scythe::__this_module,
                                 __scythe::__kernel_named<_Name>::__key());
}
std::vector<kernel_id> get_kernel_ids();

bool is_compatible(const std::vector<kernel_id> &, const device &);
template <class _Name> bool is_compatible(const device &__device) {
  return is_compatible({get_kernel_id<_Name>()}, __device);
}

} // namespace sycl

template <> struct std::hash<sycl::kernel_id> : __scythe::__hasher {};
template <> struct std::hash<sycl::kernel> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_KERNEL_HPP
