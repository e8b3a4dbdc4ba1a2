//===- accessor_elements.hpp - Indexing for accessors -----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// What all accessors share. It sits on a view, which says where the elements
/// are: __first(), __whole(), get_range(), size() and __is_whole.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_ACCESSOR_ELEMENTS_HPP
#define __SCYTHE_SYCL_DETAIL_ACCESSOR_ELEMENTS_HPP

#include <sycl/detail/accessor_iterator.hpp>
#include <sycl/detail/device_builtins.hpp>
#include <sycl/item.hpp>
#include <sycl/multi_ptr.hpp>

#if defined(__SYCL_DEVICE_ONLY__) && defined(__SCYTHE_BOUNDS_CHECK__)
#define __SCYTHE_CHECK_INDEX(index, dimension)                                 \
  if ((index) >= this->get_range()[dimension])                                 \
  __scythe_fault_with("index {0} is out of range for an accessor with a "      \
                      "range of {1}",                                          \
                      index, this->get_range()[dimension])
#else
#define __SCYTHE_CHECK_INDEX(index, dimension) (void)0
#endif

namespace __scythe {

/// A zero-dimensional accessor is a view of one element.
template <int _Dims> inline constexpr int __view_dims = _Dims ? _Dims : 1;

/// What an accessor's subscript gives: a reference, or else a sycl::atomic.
template <class _T, sycl::access_mode _Mode, sycl::access::address_space _Space>
using __element_reference =
    std::conditional_t<_Mode == sycl::access_mode::atomic,
                       sycl::atomic<_T, _Space>, _T &>;

template <class _T, sycl::access::address_space _Space>
sycl::atomic<_T, _Space> __make_atomic(_T *__element,
                                       sycl::atomic<_T, _Space> *) {
  return sycl::atomic<_T, _Space>(sycl::multi_ptr<_T, _Space>(__element));
}

/// The result of `accessor[i]` while \p _Next dimensions have been given.
template <class _Accessor, int _Dims, int _Next> struct __subscript {
  decltype(auto) operator[](std::size_t __index) const {
    sycl::id<_Dims> __longer = __id;
    __longer.__at[_Next] = __index;
    if constexpr (_Next + 1 == _Dims)
      return __accessor[__longer];
    else
      return __subscript<_Accessor, _Dims, _Next + 1>{__accessor, __longer};
  }

  const _Accessor &__accessor;
  sycl::id<_Dims> __id;
};

template <class _T, int _Dims, class _View>
class __element_range : public _View {
  template <class _U>
  using __iterator =
      std::conditional_t<_View::__is_whole, _U *,
                         __accessor_iterator<_U, __view_dims<_Dims>>>;

public:
  using value_type = _T;
  using reference = _T &;
  using const_reference = const _T &;
  using iterator = __iterator<_T>;
  using const_iterator = __iterator<const _T>;
  using reverse_iterator = std::reverse_iterator<iterator>;
  using const_reverse_iterator = std::reverse_iterator<const_iterator>;
  using difference_type = std::ptrdiff_t;
  using size_type = std::size_t;

  size_type byte_size() const noexcept { return this->size() * sizeof(_T); }
  size_type get_size() const { return byte_size(); }
  size_type get_count() const { return this->size(); }
  size_type max_size() const noexcept { return __PTRDIFF_MAX__ / sizeof(_T); }
  bool empty() const noexcept { return this->size() == 0; }

  iterator begin() const noexcept {
    if constexpr (_View::__is_whole)
      return static_cast<_T *>(this->__first());
    else
      return {static_cast<_T *>(this->__first()), this->__whole(),
              this->get_range(), 0};
  }
  iterator end() const noexcept { return begin() + this->size(); }
  const_iterator cbegin() const noexcept { return begin(); }
  const_iterator cend() const noexcept { return end(); }
  reverse_iterator rbegin() const noexcept { return reverse_iterator(end()); }
  reverse_iterator rend() const noexcept { return reverse_iterator(begin()); }
  const_reverse_iterator crbegin() const noexcept { return rbegin(); }
  const_reverse_iterator crend() const noexcept { return rend(); }
};

template <class _T, int _Dims, class _View, class _Reference = _T &>
class __elements : public __element_range<_T, _Dims, _View> {
public:
  std::conditional_t<_Dims == 1, _Reference, __subscript<__elements, _Dims, 1>>
  operator[](std::size_t __index) const {
    if constexpr (_Dims == 1) {
      __SCYTHE_CHECK_INDEX(__index, 0);
      return __element(__index);
    } else {
      sycl::id<_Dims> __id;
      __id.__at[0] = __index;
      return {*this, __id};
    }
  }
  // A template, so that an item<1>, which converts to both, is not ambiguous.
  template <int = 0> _Reference operator[](const sycl::id<_Dims> &__id) const {
    __SCYTHE_CHECK_INDEX(__id.__at[0], 0);
    std::size_t __index = __id.__at[0];
    if constexpr (_Dims > 1) {
      __SCYTHE_CHECK_INDEX(__id.__at[1], 1);
      __index = __index * this->__whole().__at[1] + __id.__at[1];
    }
    if constexpr (_Dims > 2) {
      __SCYTHE_CHECK_INDEX(__id.__at[2], 2);
      __index = __index * this->__whole().__at[2] + __id.__at[2];
    }
    return __element(__index);
  }

private:
  _Reference __element(std::size_t __index) const {
    _T *const __address = static_cast<_T *>(this->__first()) + __index;
    if constexpr (std::is_reference_v<_Reference>)
      return *__address;
    else
      return __make_atomic(__address, static_cast<_Reference *>(nullptr));
  }
};

template <class _T, class _View, class _Reference>
class __elements<_T, 0, _View, _Reference>
    : public __element_range<_T, 0, _View> {
public:
  operator _Reference() const {
    __SCYTHE_CHECK_INDEX(0UL, 0);
    if constexpr (std::is_reference_v<_Reference>)
      return *static_cast<_T *>(this->__first());
    else
      return __make_atomic(static_cast<_T *>(this->__first()),
                           static_cast<_Reference *>(nullptr));
  }
};

} // namespace __scythe

#undef __SCYTHE_CHECK_INDEX

/// The members that each accessor class has to declare itself.
#define __SCYTHE_ACCESSOR_MEMBERS(name)                                        \
  template <int _N = _Dims, __scythe::__require<_N == 0> = 0>                  \
  const name &operator=(const _T &__value) const {                             \
    static_cast<typename name::reference>(*this) = __value;                    \
    return *this;                                                              \
  }                                                                            \
  void swap(name &__other) { std::swap(*this, __other); }                      \
  friend bool operator==(const name &__x, const name &__y) {                   \
    return __x.__hash() == __y.__hash();                                       \
  }                                                                            \
  friend bool operator!=(const name &__x, const name &__y) {                   \
    return __x.__hash() != __y.__hash();                                       \
  }

#endif // __SCYTHE_SYCL_DETAIL_ACCESSOR_ELEMENTS_HPP
