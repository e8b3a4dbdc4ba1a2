//===- h_item.hpp - A work-item of a hierarchical kernel --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_H_ITEM_HPP
#define __SCYTHE_SYCL_H_ITEM_HPP

#include <sycl/item.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1> class h_item {
  using __item = item<_Dims, false>;

public:
  static constexpr int dimensions = _Dims;

  h_item() = delete;

#define __SCYTHE_VIEW(name, member)                                            \
  __item get_##name() const noexcept { return member; }                        \
  range<_Dims> get_##name##_range() const noexcept {                           \
    return member.get_range();                                                 \
  }                                                                            \
  std::size_t get_##name##_range(int __dim) const noexcept {                   \
    return member.get_range(__dim);                                            \
  }                                                                            \
  id<_Dims> get_##name##_id() const noexcept { return member.get_id(); }       \
  std::size_t get_##name##_id(int __dim) const noexcept {                      \
    return member.get_id(__dim);                                               \
  }
  __SCYTHE_VIEW(global, __global_)
  __SCYTHE_VIEW(local, __logical_)
  __SCYTHE_VIEW(logical_local, __logical_)
  __SCYTHE_VIEW(physical_local, __physical_)
#undef __SCYTHE_VIEW

  friend bool operator==(const h_item &__x, const h_item &__y) noexcept {
    return __x.__global_ == __y.__global_ && __x.__logical_ == __y.__logical_ &&
           __x.__physical_ == __y.__physical_;
  }
  friend bool operator!=(const h_item &__x, const h_item &__y) noexcept {
    return !(__x == __y);
  }

private:
  friend __scythe::__builder;
  h_item(const __item &__global, const __item &__logical,
         const __item &__physical)
      : __global_(__global), __logical_(__logical), __physical_(__physical) {}

  __item __global_, __logical_, __physical_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_H_ITEM_HPP
