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
#include <scythe/runtime_api.h>
#include <sycl/detail/abi_checks.hpp>

namespace __scythe {

class __handle {
public:
  __handle() noexcept = default;
  /// Takes over one reference.
  explicit __handle(__scythe_object *__target) noexcept : __target_(__target) {}
  __handle(const __handle &__other) noexcept : __target_(__other.__target_) {
    if (__target_)
      __scythe_retain(__target_);
  }
  __handle(__handle &&__other) noexcept : __target_(__other.__target_) {
    __other.__target_ = nullptr;
  }
  __handle &operator=(__handle __other) noexcept {
    __scythe_object *const __old = __target_;
    __target_ = __other.__target_;
    __other.__target_ = __old;
    return *this;
  }
  ~__handle() {
    if (__target_)
      __scythe_release(__target_);
  }

  static __handle __share(__scythe_object *__target) noexcept {
    if (__target)
      __scythe_retain(__target);
    return __handle(__target);
  }

  __scythe_object *__get() const noexcept { return __target_; }
  /// Where the runtime puts an object that it creates.
  __scythe_object **__out() noexcept { return &__target_; }

private:
  __scythe_object *__target_ = nullptr;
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

/// Refers to a vector of classes that are one handle each.
template <class _Vector>
__scythe_objects __objects_of(const _Vector &__all) noexcept {
  static_assert(sizeof(__all[0]) == sizeof(__handle));
  return {reinterpret_cast<__scythe_object *const *>(__all.data()),
          __all.size()};
}

/// The base of each specialisation of std::hash.
struct __hasher {
  template <class _T> std::size_t operator()(const _T &__value) const noexcept {
    return __value.__hash();
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_HANDLE_HPP
