//===- nd_range.hpp - An index space divided into groups --------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ND_RANGE_HPP
#define __SCYTHE_SYCL_ND_RANGE_HPP

#include <sycl/id.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1> class nd_range {
public:
  static constexpr int dimensions = _Dims;

  constexpr nd_range() noexcept = default;
  constexpr nd_range(range<_Dims> __global, range<_Dims> __local,
                     id<_Dims> __offset = {}) noexcept
      : __global_(__global), __local_(__local), __offset_(__offset) {}

  constexpr range<_Dims> get_global_range() const noexcept { return __global_; }
  constexpr range<_Dims> get_local_range() const noexcept { return __local_; }
  constexpr id<_Dims> get_offset() const noexcept { return __offset_; }
  /// An empty range may have a local size of zero, and then has no groups.
  constexpr range<_Dims> get_group_range() const noexcept {
    range<_Dims> __groups;
    __SCYTHE_EACH_DIMENSION(
        __groups[__d] = __local_[__d] ? __global_[__d] / __local_[__d] : 0);
    return __groups;
  }

  friend constexpr bool operator==(const nd_range &__x,
                                   const nd_range &__y) noexcept {
    return __x.__global_ == __y.__global_ && __x.__local_ == __y.__local_ &&
           __x.__offset_ == __y.__offset_;
  }
  friend constexpr bool operator!=(const nd_range &__x,
                                   const nd_range &__y) noexcept {
    return !(__x == __y);
  }

private:
  range<_Dims> __global_, __local_;
  id<_Dims> __offset_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ND_RANGE_HPP
