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
      __storage_ = __scythe::__group_storage<_T, __max_items>();
    for (std::size_t __i = 0; __i < __count_; ++__i)
      ::new (static_cast<void *>(__items() + __i)) _T;
  }
  private_memory(const private_memory &) = delete;
  private_memory &operator=(const private_memory &) = delete;
  ~private_memory() {
    for (std::size_t __i = 0; __i < __count_; ++__i)
      __items()[__i].~_T();
  }

  _T &operator()(const h_item<_Dims> &__item) const {
    return __items()[__item.get_physical_local().get_linear_id()];
  }

private:
  // A pointer to its own storage would hide from the optimiser what it aliases.
  _T *__items() const { return reinterpret_cast<_T *>(__storage_); }

  std::size_t __count_;
  alignas(_T) alignas(_T *) mutable std::conditional_t<
      __is_local, _T *, char[sizeof(_T) * __max_items]> __storage_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_PRIVATE_MEMORY_HPP
