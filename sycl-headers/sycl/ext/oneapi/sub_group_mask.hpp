//===- sub_group_mask.hpp - One bit for each lane ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_SUB_GROUP_MASK_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_SUB_GROUP_MASK_HPP

#include <sycl/builtins/integer.hpp>
#include <sycl/sub_group.hpp>

namespace sycl::ext::oneapi {

class sub_group_mask {
public:
  static constexpr std::size_t max_bits = 64;

  class reference {
  public:
    reference(const reference &) = default;
    reference &operator=(bool __value) {
      return __mask_.set(__index_, __value), *this;
    }
    reference &operator=(const reference &__other) {
      return *this = static_cast<bool>(__other);
    }
    operator bool() const { return __mask_.test(__index_); }
    bool operator~() const { return !*this; }
    reference &flip() { return *this = ~*this; }

  private:
    friend sub_group_mask;
    reference(sub_group_mask &__mask, id<1> __index)
        : __mask_(__mask), __index_(__index) {}

    sub_group_mask &__mask_;
    id<1> __index_;
  };

  bool operator[](id<1> __index) const { return test(__index); }
  reference operator[](id<1> __index) { return {*this, __index}; }
  bool test(id<1> __index) const { return __bits_ & __bit(__index); }
  bool all() const { return count() == __size_; }
  bool any() const { return __bits_ != 0; }
  bool none() const { return __bits_ == 0; }
  std::uint32_t count() const {
    return static_cast<std::uint32_t>(sycl::popcount(__bits_));
  }
  std::uint32_t size() const { return __size_; }
  id<1> find_low() const { return any() ? sycl::ctz(__bits_) : __size_; }
  id<1> find_high() const { return any() ? 63 - sycl::clz(__bits_) : __size_; }

  /// \p _T is an integer or an marray of integers.
  template <class _T> void insert_bits(const _T &__from, id<1> __first = 0) {
    if constexpr (std::is_integral_v<_T>) {
      const std::uint64_t __field = __scythe::__to_unsigned(_T(-1));
      if (__first[0] < __size_)
        __assign((__bits_ & ~(__field << __first[0])) | (__from & __field)
                                                            << __first[0]);
    } else {
      for (std::size_t __i = 0; __i < _T::size(); ++__i)
        insert_bits(__from[__i], __first + __i * 8 * sizeof(__from[0]));
    }
  }
  template <class _T> void extract_bits(_T &__to, id<1> __first = 0) const {
    if constexpr (std::is_integral_v<_T>)
      __to = static_cast<_T>(__first[0] < __size_ ? __bits_ >> __first[0] : 0);
    else
      for (std::size_t __i = 0; __i < _T::size(); ++__i)
        extract_bits(__to[__i], __first + __i * 8 * sizeof(__to[0]));
  }

  void set() { __assign(~std::uint64_t()); }
  void set(id<1> __index, bool __value = true) {
    __assign(__value ? __bits_ | __bit(__index) : __bits_ & ~__bit(__index));
  }
  void reset() { __bits_ = 0; }
  void reset(id<1> __index) { set(__index, false); }
  void reset_low() { reset(find_low()); }
  void reset_high() { reset(find_high()); }
  void flip() { __assign(~__bits_); }
  void flip(id<1> __index) { __bits_ ^= __bit(__index); }

  bool operator==(const sub_group_mask &__other) const {
    return __bits_ == __other.__bits_;
  }
  bool operator!=(const sub_group_mask &__other) const {
    return !(*this == __other);
  }
  sub_group_mask operator~() const { return {~__bits_, __size_}; }

#define __SCYTHE_OPERATOR(op, type, value)                                     \
  sub_group_mask operator op(type __other) const { return {value, __size_}; }  \
  sub_group_mask &operator op## = (type __other) {                             \
    return *this = *this op __other;                                           \
  }
  __SCYTHE_OPERATOR(&, const sub_group_mask &, __bits_ &__other.__bits_)
  __SCYTHE_OPERATOR(|, const sub_group_mask &, __bits_ | __other.__bits_)
  __SCYTHE_OPERATOR(^, const sub_group_mask &, __bits_ ^ __other.__bits_)
  __SCYTHE_OPERATOR(<<, std::size_t, __other < 64 ? __bits_ << __other : 0)
  __SCYTHE_OPERATOR(>>, std::size_t, __other < 64 ? __bits_ >> __other : 0)
#undef __SCYTHE_OPERATOR

private:
  friend __scythe::__builder;
  sub_group_mask(std::uint64_t __bits, std::uint32_t __size) : __size_(__size) {
    __assign(__bits);
  }
  void __assign(std::uint64_t __bits) {
    __bits_ = __bits & ~std::uint64_t() >> (64 - __size_);
  }
  std::uint64_t __bit(id<1> __index) const {
    return __index[0] < __size_ ? std::uint64_t{1} << __index[0] : 0;
  }

  std::uint64_t __bits_;
  std::uint32_t __size_;
};

inline sub_group_mask group_ballot(sycl::sub_group, bool __holds = true) {
  return __scythe::__builder::__make<sub_group_mask>(
      __scythe_sub_group_ballot(__holds), __scythe_sub_group_max_size());
}

} // namespace sycl::ext::oneapi

#endif // __SCYTHE_SYCL_EXT_ONEAPI_SUB_GROUP_MASK_HPP
