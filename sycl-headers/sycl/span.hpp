//===- span.hpp - A view of contiguous objects ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The std::span of C++20, for every language version.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_SPAN_HPP
#define __SCYTHE_SYCL_SPAN_HPP

#include <array>
#include <iterator>
#include <sycl/detail/index_array.hpp>

__SCYTHE_BEGIN_SYCL

inline constexpr std::size_t dynamic_extent = static_cast<std::size_t>(-1);

template <class _T, std::size_t _Extent = dynamic_extent> class span {
  template <class _U>
  static constexpr bool __views = std::is_convertible_v<_U (*)[], _T (*)[]>;
  template <class _U, std::size_t _N>
  using __require_fit =
      __scythe::__require<__views<_U> &&
                          (_Extent == dynamic_extent || _N == _Extent)>;
  template <class _Container>
  using __element_of =
      std::remove_pointer_t<decltype(std::data(std::declval<_Container &>()))>;

public:
  using element_type = _T;
  using value_type = std::remove_cv_t<_T>;
  using size_type = std::size_t;
  using difference_type = std::ptrdiff_t;
  using pointer = _T *;
  using const_pointer = const _T *;
  using reference = _T &;
  using const_reference = const _T &;
  using iterator = _T *;
  using reverse_iterator = std::reverse_iterator<iterator>;
  static constexpr size_type extent = _Extent;

  template <class _U = _T, __require_fit<_U, 0> = 0>
  constexpr span() noexcept {}
  constexpr span(pointer __data, size_type __size)
      : __data_(__data), __size_(__size) {}
  template <class _U, __scythe::__require<__views<_U>> = 0>
  constexpr span(pointer __first, _U *__last)
      : span(__first, static_cast<size_type>(__last - __first)) {}
  template <size_type _N, __require_fit<_T, _N> = 0>
  constexpr span(element_type (&__array)[_N]) noexcept : span(__array, _N) {}
  template <class _U, size_type _N, __require_fit<_U, _N> = 0>
  constexpr span(std::array<_U, _N> &__array) noexcept
      : span(__array.data(), _N) {}
  template <class _U, size_type _N, __require_fit<const _U, _N> = 0>
  constexpr span(const std::array<_U, _N> &__array) noexcept
      : span(__array.data(), _N) {}
  template <class _U, size_type _N, __require_fit<_U, _N> = 0>
  constexpr span(const span<_U, _N> &__other) noexcept
      : span(__other.data(), __other.size()) {}
  template <class _Container,
            __scythe::__require<__views<__element_of<_Container>>> = 0>
  constexpr span(_Container &__container)
      : span(std::data(__container), std::size(__container)) {}
  template <class _Container,
            __scythe::__require<__views<__element_of<const _Container>>> = 0>
  constexpr span(const _Container &__container)
      : span(std::data(__container), std::size(__container)) {}

  constexpr pointer data() const noexcept { return __data_; }
  constexpr size_type size() const noexcept {
    return _Extent == dynamic_extent ? __size_ : _Extent;
  }
  constexpr size_type size_bytes() const noexcept {
    return size() * sizeof(_T);
  }
  [[nodiscard]] constexpr bool empty() const noexcept { return size() == 0; }

  constexpr reference operator[](size_type __i) const { return __data_[__i]; }
  constexpr reference front() const { return __data_[0]; }
  constexpr reference back() const { return __data_[size() - 1]; }

  constexpr iterator begin() const noexcept { return __data_; }
  constexpr iterator end() const noexcept { return __data_ + size(); }
  constexpr reverse_iterator rbegin() const noexcept {
    return reverse_iterator(end());
  }
  constexpr reverse_iterator rend() const noexcept {
    return reverse_iterator(begin());
  }

  template <size_type _Count> constexpr span<_T, _Count> first() const {
    return {__data_, _Count};
  }
  template <size_type _Count> constexpr span<_T, _Count> last() const {
    return {end() - _Count, _Count};
  }
  template <size_type _Offset, size_type _Count = dynamic_extent>
  constexpr span<_T, _Count == dynamic_extent && _Extent != dynamic_extent
                         ? _Extent - _Offset
                         : _Count>
  subspan() const {
    return {__data_ + _Offset, subspan(_Offset, _Count).size()};
  }
  constexpr span<_T> first(size_type __count) const {
    return {__data_, __count};
  }
  constexpr span<_T> last(size_type __count) const {
    return {end() - __count, __count};
  }
  constexpr span<_T> subspan(size_type __offset,
                             size_type __count = dynamic_extent) const {
    return {__data_ + __offset,
            __count == dynamic_extent ? size() - __offset : __count};
  }

private:
  pointer __data_ = nullptr;
  size_type __size_ = 0;
};

template <class _T, std::size_t _N> span(_T (&)[_N]) -> span<_T, _N>;
template <class _T, std::size_t _N> span(std::array<_T, _N> &) -> span<_T, _N>;
template <class _T, std::size_t _N>
span(const std::array<_T, _N> &) -> span<const _T, _N>;
template <class _T, class _End> span(_T *, _End) -> span<_T>;
template <class _Container>
span(_Container &__container)
    -> span<std::remove_pointer_t<decltype(std::data(__container))>>;

template <class _T, std::size_t _N>
span<const std::byte, _N == dynamic_extent ? _N : _N * sizeof(_T)>
as_bytes(span<_T, _N> __span) noexcept {
  return {reinterpret_cast<const std::byte *>(__span.data()),
          __span.size_bytes()};
}
template <class _T, std::size_t _N>
span<std::byte, _N == dynamic_extent ? _N : _N * sizeof(_T)>
as_writable_bytes(span<_T, _N> __span) noexcept {
  return {reinterpret_cast<std::byte *>(__span.data()), __span.size_bytes()};
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_SPAN_HPP
