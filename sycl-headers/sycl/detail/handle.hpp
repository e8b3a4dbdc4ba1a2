//===- handle.hpp - Common reference semantics ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Each host class is one counted pointer into the runtime library, so the
/// library can change what it points at without breaking compiled programs.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_HANDLE_HPP
#define __SCYTHE_SYCL_DETAIL_HANDLE_HPP

#include <cstddef>

namespace __scythe {

struct __object;
void __retain(__object *) noexcept;
void __release(__object *) noexcept;

class __handle {
public:
  __handle() noexcept = default;
  /// Takes over one reference.
  explicit __handle(__object *__target) noexcept : __target_(__target) {}
  __handle(const __handle &__other) noexcept : __target_(__other.__target_) {
    if (__target_)
      __retain(__target_);
  }
  __handle(__handle &&__other) noexcept : __target_(__other.__target_) {
    __other.__target_ = nullptr;
  }
  __handle &operator=(__handle __other) noexcept {
    __object *const __old = __target_;
    __target_ = __other.__target_;
    __other.__target_ = __old;
    return *this;
  }
  ~__handle() {
    if (__target_)
      __release(__target_);
  }

  __object *__get() const noexcept { return __target_; }

private:
  __object *__target_ = nullptr;
};

/// Selects the constructor through which the runtime makes a host class.
struct __adopt {
  __handle __impl;
};

/// Gives \p _Derived its handle and its comparisons.
template <class _Derived> struct __shared {
  __shared() noexcept = default;
  explicit __shared(__adopt __from) noexcept
      : __impl(static_cast<__handle &&>(__from.__impl)) {}

  std::size_t __hash() const noexcept {
    return reinterpret_cast<std::size_t>(__impl.__get());
  }
  friend bool operator==(const _Derived &__x, const _Derived &__y) noexcept {
    return __x.__impl.__get() == __y.__impl.__get();
  }
  friend bool operator!=(const _Derived &__x, const _Derived &__y) noexcept {
    return !(__x == __y);
  }

  __handle __impl;
};

/// The base of each specialisation of std::hash.
struct __hasher {
  template <class _T> std::size_t operator()(const _T &__value) const noexcept {
    return __value.__hash();
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_HANDLE_HPP
