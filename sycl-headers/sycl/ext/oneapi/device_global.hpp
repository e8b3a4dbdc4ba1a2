//===- device_global.hpp - Constant tables for kernels ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each image holds its own copy of the initial value, which is right only
/// while nobody writes to it.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_DEVICE_GLOBAL_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_DEVICE_GLOBAL_HPP

#include <sycl/detail/kernel_entry.hpp>
#include <sycl/multi_ptr.hpp>

namespace sycl::ext::oneapi::experimental {

template <class _T> class __SCYTHE_MARK("device_global") device_global {
  static_assert(std::is_const_v<std::remove_all_extents_t<_T>>,
                "Scythe supports device_global only for a const type with an "
                "initialiser; keep data that changes in memory from "
                "sycl::malloc_device");

public:
  using element_type = std::remove_extent_t<_T>;

  template <class... _Args>
  constexpr explicit device_global(const _Args &...__args)
      : __value_{
            static_cast<std::conditional_t<std::is_arithmetic_v<element_type>,
                                           element_type, const _Args &>>(
                __args)...} {}
  device_global(const device_global &) = delete;
  device_global &operator=(const device_global &) = delete;

  constexpr _T &get() const noexcept { return __value_; }
  constexpr operator _T &() const noexcept { return __value_; }
  template <class _Index>
  constexpr auto &operator[](const _Index &__index) const noexcept {
    return __value_[__index];
  }
  template <access::decorated _Kind> auto get_multi_ptr() const noexcept {
    return global_ptr<_T, _Kind>(&__value_);
  }

private:
  _T __value_;
};

} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_DEVICE_GLOBAL_HPP
