//===- private_memory.hpp - A variable for each h_item ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_PRIVATE_MEMORY_HPP
#define __SCYTHE_SYCL_PRIVATE_MEMORY_HPP

#include <new>
#include <sycl/group.hpp>

namespace sycl {

template <class _T, int _Dims = 1> class private_memory {
  static constexpr std::size_t __max_items = 1024;
  // One work-item runs the whole group. A GPU would reserve a private array for
  // every thread that it could hold, so small types go to local memory.
  static constexpr bool __is_local = sizeof(_T) <= 4;

public:
  private_memory(const group<_Dims> &__group)
      : __count_(__group.get_local_linear_range()) {
#ifdef __SYCL_DEVICE_ONLY__
    if (__count_ > __max_items)
      __scythe_fault_with("private_memory serves at most {0} work-items, but "
                          "the group has {1}",
                          __max_items, __count_);
#endif
    if constexpr (__is_local)
      __items_ = __scythe::__group_storage<_T, __max_items>();
    else
      __items_ = reinterpret_cast<_T *>(__storage_);
    for (std::size_t __i = 0; __i < __count_; ++__i)
      ::new (static_cast<void *>(__items_ + __i)) _T;
  }
  private_memory(const private_memory &) = delete;
  private_memory &operator=(const private_memory &) = delete;
  ~private_memory() {
    for (std::size_t __i = 0; __i < __count_; ++__i)
      __items_[__i].~_T();
  }

  _T &operator()(const h_item<_Dims> &__item) const {
    return __items_[__item.get_physical_local().get_linear_id()];
  }

private:
  std::size_t __count_;
  _T *__items_;
  alignas(_T) char __storage_[__is_local ? 1 : sizeof(_T) * __max_items];
};

} // namespace sycl

#endif // __SCYTHE_SYCL_PRIVATE_MEMORY_HPP
