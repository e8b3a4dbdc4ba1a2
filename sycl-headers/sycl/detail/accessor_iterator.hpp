//===- accessor_iterator.hpp - Iterates over a window -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_ACCESSOR_ITERATOR_HPP
#define __SCYTHE_SYCL_DETAIL_ACCESSOR_ITERATOR_HPP

#include <iterator>
#include <sycl/id.hpp>

namespace __scythe {

/// Visits the elements of a box inside a larger array, in row-major order.
template <class _T, int _Dims> class __accessor_iterator {
  using __self = __accessor_iterator;

public:
  using iterator_category = std::random_access_iterator_tag;
  using value_type = std::remove_const_t<_T>;
  using difference_type = std::ptrdiff_t;
  using pointer = _T *;
  using reference = _T &;

  __accessor_iterator() = default;
  __accessor_iterator(_T *__first, const sycl::range<_Dims> &__whole,
                      const sycl::range<_Dims> &__range,
                      difference_type __position)
      : __first_(__first), __whole_(__whole), __range_(__range),
        __position_(__position) {}
  template <class _U, __require<std::is_same_v<const _U, _T>> = 0>
  __accessor_iterator(const __accessor_iterator<_U, _Dims> &__other)
      : __self(__other.__first_, __other.__whole_, __other.__range_,
               __other.__position_) {}

  reference operator[](difference_type __distance) const {
    const auto __index = static_cast<std::size_t>(__position_ + __distance);
    return __first_[_Dims == 1 || __whole_ == __range_
                        ? __index
                        : __linearize(__delinearize(__index, __range_),
                                      __whole_)];
  }
  reference operator*() const { return (*this)[0]; }
  pointer operator->() const { return __builtin_addressof(**this); }

  __self &operator+=(difference_type __distance) {
    __position_ += __distance;
    return *this;
  }
  __self &operator-=(difference_type __distance) {
    return *this += -__distance;
  }
  __self &operator++() { return *this += 1; }
  __self &operator--() { return *this -= 1; }
  __self operator++(int) { return ++*this - 1; }
  __self operator--(int) { return --*this + 1; }
  friend __self operator+(__self __x, difference_type __y) {
    return __x += __y;
  }
  friend __self operator+(difference_type __x, __self __y) {
    return __y += __x;
  }
  friend __self operator-(__self __x, difference_type __y) {
    return __x -= __y;
  }

#define __SCYTHE_BY_POSITION(type, op)                                         \
  friend type operator op(const __self &__x, const __self &__y) {              \
    return __x.__position_ op __y.__position_;                                 \
  }
  __SCYTHE_BY_POSITION(difference_type, -)
  __SCYTHE_BY_POSITION(bool, ==)
  __SCYTHE_BY_POSITION(bool, !=)
  __SCYTHE_BY_POSITION(bool, <)
  __SCYTHE_BY_POSITION(bool, >)
  __SCYTHE_BY_POSITION(bool, <=)
  __SCYTHE_BY_POSITION(bool, >=)
#undef __SCYTHE_BY_POSITION

private:
  template <class, int> friend class __accessor_iterator;

  _T *__first_ = nullptr;
  sycl::range<_Dims> __whole_, __range_;
  difference_type __position_ = 0;
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_ACCESSOR_ITERATOR_HPP
