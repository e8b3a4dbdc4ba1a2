//===- work_group_static.hpp - Variables of a work-group --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP

#include <sycl/detail/kernel_entry.hpp>
#include <type_traits>

namespace sycl::ext::oneapi::experimental {

/// The compiler gives each work-group one instance of such a variable.
template <class _T>
class __SCYTHE_MARK("work_group_static") work_group_static final {
  static_assert(std::is_trivially_default_constructible_v<_T> &&
                    std::is_trivially_destructible_v<_T>,
                "a work_group_static is never constructed or destroyed");
  static_assert(!std::is_const_v<_T> && !std::is_volatile_v<_T>,
                "a work_group_static cannot hold a const or volatile type");

public:
  work_group_static() = default;
  work_group_static(const work_group_static &) = delete;
  work_group_static &operator=(const work_group_static &) = delete;

  operator _T &() noexcept { return __value_; }
  _T *operator&() noexcept { return __builtin_addressof(__value_); }
  template <class _U = _T, class = std::enable_if_t<!std::is_array_v<_U>>>
  work_group_static &operator=(const _T &__value) noexcept {
    __value_ = __value;
    return *this;
  }

private:
  _T __value_;
};

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_WORK_GROUP_STATIC_HPP
