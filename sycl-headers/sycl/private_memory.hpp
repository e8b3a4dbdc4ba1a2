//===- private_memory.hpp - A variable for each h_item ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_PRIVATE_MEMORY_HPP
#define __SCYTHE_SYCL_PRIVATE_MEMORY_HPP

#include <new>
#include <sycl/group.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T, int _Dims = 1> class private_memory {
  static constexpr std::size_t __max_items = 1024;

public:
  private_memory(const group<_Dims> &__group)
      : __count_(__group.get_local_linear_range()) {
#ifdef __SYCL_DEVICE_ONLY__
    if (!__scythe_has_work_items() && __count_ > __max_items)
      __scythe_fault_with("private_memory serves at most {0} work-items, but "
                          "the group has {1}",
                          __max_items, __count_);
#endif
    if constexpr (!std::is_trivially_default_constructible_v<_T>)
      __for_each([](void *__element) { ::new (__element) _T; });
  }
  private_memory(const private_memory &) = delete;
  private_memory &operator=(const private_memory &) = delete;
  ~private_memory() {
    if constexpr (!std::is_trivially_destructible_v<_T>)
      __for_each([](void *__element) { static_cast<_T *>(__element)->~_T(); });
  }

  _T &operator()(const h_item<_Dims> &__item) const {
    return *static_cast<_T *>(
        __at(__item.get_physical_local().get_linear_id()));
  }

private:
  void *__at(std::size_t __index) const {
    return __scythe_private_element(__storage_, __index, sizeof(_T),
                                    alignof(_T));
  }
  template <class _Function> void __for_each(_Function __function) const {
    __scythe::__in_work_item_scope([&] {
      std::size_t __i = 0;
      do
        __function(__at(__i));
      while (!__scythe_has_work_items() && ++__i < __count_);
    });
  }

  std::size_t __count_;
  /// Unused, and so dropped, in a kernel with real work-items.
  alignas(_T) mutable char __storage_[sizeof(_T) * __max_items];
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_PRIVATE_MEMORY_HPP
