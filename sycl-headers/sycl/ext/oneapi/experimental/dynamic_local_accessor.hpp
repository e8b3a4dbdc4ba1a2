//===- dynamic_local_accessor.hpp - Local memory in graphs ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_DYNAMIC_LOCAL_ACCESSOR_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_DYNAMIC_LOCAL_ACCESSOR_HPP

#include <sycl/ext/oneapi/experimental/graph.hpp>
#include <sycl/local_accessor.hpp>

namespace sycl::ext::oneapi::experimental {

/// Local memory whose size can change between launches of a graph.
template <class _T, int _Dims> class dynamic_local_accessor {
  static_assert(_Dims > 0, "a dynamic_local_accessor needs a range");
  static_assert(alignof(_T) <= __scythe_local_accessor::__most_alignment,
                "the elements of a local accessor may be aligned to at most "
                "128 bytes");

public:
  dynamic_local_accessor(range<_Dims> __range, const property_list & = {}) {
    update(__range);
  }
  dynamic_local_accessor(const command_graph<graph_state::modifiable> &,
                         range<_Dims> __range, const property_list & = {}) {
    update(__range);
  }
  // A kernel's copies do not own the parameter, so this is no __handle.
  dynamic_local_accessor(const dynamic_local_accessor &__other) noexcept
      : __memory_(__other.__memory_), __parameter_(__other.__parameter_) {
#ifndef __SYCL_DEVICE_ONLY__
    __scythe_retain(__parameter_);
#endif
  }
  dynamic_local_accessor &operator=(dynamic_local_accessor __other) noexcept {
    __memory_ = __other.__memory_;
    std::swap(__parameter_, __other.__parameter_);
    return *this;
  }
  ~dynamic_local_accessor() {
#ifndef __SYCL_DEVICE_ONLY__
    __scythe_release(__parameter_);
#endif
  }

  void update(range<_Dims> __range) {
    __memory_.__leave_unplaced(__range);
    using _Entry = __scythe_argument_entry;
    const _Entry __entry{_Entry::__describe(),
                         0,
                         _Entry::__local_accessor,
                         this,
                         sizeof(*this),
                         __scythe::__bytes_of<_T>(__range.size())};
    __scythe::__check(__scythe_dynamic_parameter_set(&__parameter_, &__entry));
  }

  local_accessor<_T, _Dims> get() const {
#ifndef __SYCL_DEVICE_ONLY__
    __scythe::__raise(errc::invalid,
                      "only a kernel can call dynamic_local_accessor::get");
#endif
    return __memory_;
  }

  friend bool operator==(const dynamic_local_accessor &__x,
                         const dynamic_local_accessor &__y) noexcept {
    return __x.__parameter_ == __y.__parameter_;
  }
  friend bool operator!=(const dynamic_local_accessor &__x,
                         const dynamic_local_accessor &__y) noexcept {
    return !(__x == __y);
  }
  __scythe_object *__parameter() const noexcept { return __parameter_; }
  std::size_t __hash() const noexcept {
    return reinterpret_cast<std::size_t>(__parameter_);
  }

private:
  /// It comes first, where the runtime looks for it.
  local_accessor<_T, _Dims> __memory_;
  __scythe_object *__parameter_ = nullptr;
};

} // namespace sycl::ext::oneapi::experimental

template <class _T, int _Dims>
struct sycl::is_device_copyable<
    sycl::ext::oneapi::experimental::dynamic_local_accessor<_T, _Dims>>
    : std::true_type {};
template <class _T, int _Dims>
struct std::hash<
    sycl::ext::oneapi::experimental::dynamic_local_accessor<_T, _Dims>>
    : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_EXT_ONEAPI_EXPERIMENTAL_DYNAMIC_LOCAL_ACCESSOR_HPP
