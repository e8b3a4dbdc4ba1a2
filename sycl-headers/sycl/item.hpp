//===- item.hpp - A work-item of a plain range ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ITEM_HPP
#define __SCYTHE_SYCL_ITEM_HPP

#include <sycl/id.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims, bool _WithOffset> class item {
public:
  static constexpr int dimensions = _Dims;

  item() = delete;
  template <bool _Has = _WithOffset, __scythe::__require<_Has> = 0>
  item(const item<_Dims, !_Has> &__other) noexcept
      : item(__other.get_id(), __other.get_range()) {}

  id<_Dims> get_id() const noexcept { return __id_; }
  std::size_t get_id(int __dim) const noexcept { return __id_[__dim]; }
  std::size_t operator[](int __dim) const noexcept { return __id_[__dim]; }
  range<_Dims> get_range() const noexcept { return __range_; }
  std::size_t get_range(int __dim) const noexcept { return __range_[__dim]; }
  std::size_t get_linear_id() const noexcept {
    return __scythe::__linearize(__id_ - __offset_, __range_);
  }

  template <bool _Has = _WithOffset, __scythe::__require<_Has> = 0>
  id<_Dims> get_offset() const noexcept {
    return __offset_;
  }
  template <bool _Has = _WithOffset, __scythe::__require<_Has> = 0>
  std::size_t get_offset(int __dim) const noexcept {
    return __offset_[__dim];
  }

  operator __scythe::__size_if_1d<_Dims>() const noexcept { return {__id_[0]}; }

  friend bool operator==(const item &__x, const item &__y) noexcept {
    return __x.__id_ == __y.__id_ && __x.__range_ == __y.__range_ &&
           __x.__offset_ == __y.__offset_;
  }
  friend bool operator!=(const item &__x, const item &__y) noexcept {
    return !(__x == __y);
  }

private:
  friend __scythe::__builder;
  item(const id<_Dims> &__id, const range<_Dims> &__range,
       const id<_Dims> &__offset = {})
      : __id_(__id), __range_(__range), __offset_(__offset) {}

  id<_Dims> __id_;
  range<_Dims> __range_;
  id<_Dims> __offset_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ITEM_HPP
