//===- group.hpp - A work-group ---------------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_GROUP_HPP
#define __SCYTHE_SYCL_GROUP_HPP

#include <sycl/detail/group_copy.hpp>
#include <sycl/detail/work_item_scope.hpp>
#include <sycl/h_item.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1>
class group : public __scythe::__group_memory_operations<_Dims, true> {
public:
  using id_type = id<_Dims>;
  using range_type = range<_Dims>;
  using linear_id_type = std::size_t;
  static constexpr int dimensions = _Dims;
  static constexpr memory_scope fence_scope = memory_scope::work_group;

  group() = delete;

  id_type get_group_id() const noexcept { return __id_; }
  id_type get_local_id() const noexcept {
    return __scythe::__local_id<_Dims>();
  }
  range_type get_local_range() const noexcept { return __size_; }
  range_type get_max_local_range() const noexcept { return __size_; }
  range_type get_group_range() const noexcept { return __count_; }

  std::size_t operator[](int __dim) const noexcept { return __id_[__dim]; }
  std::size_t get_group_id(int __dim) const noexcept { return __id_[__dim]; }
  std::size_t get_local_id(int __dim) const noexcept {
    return __scythe_local_id(_Dims - 1 - __dim);
  }
  std::size_t get_local_range(int __dim) const noexcept {
    return __size_[__dim];
  }
  std::size_t get_group_range(int __dim) const noexcept {
    return __count_[__dim];
  }

  std::size_t get_group_linear_id() const noexcept {
    return __scythe::__linearize(__id_, get_group_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return __scythe::__linearize(get_local_id(), __size_);
  }
  std::size_t get_group_linear_range() const noexcept {
    return get_group_range().size();
  }
  std::size_t get_local_linear_range() const noexcept { return __size_.size(); }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  // SYCL 1.2.1
  id_type get_id() const noexcept { return __id_; }
  std::size_t get_id(int __dim) const noexcept { return __id_[__dim]; }
  std::size_t get_linear_id() const noexcept { return get_group_linear_id(); }
  range_type get_global_range() const noexcept {
    return get_group_range() * __size_;
  }
  std::size_t get_global_range(int __dim) const noexcept {
    return get_global_range()[__dim];
  }

  template <class _Function>
  void parallel_for_work_item(const _Function &__function) const {
    __scythe::__in_work_item_scope</*_LeansOnSize=*/true>([&] {
      __scythe::__for_own_ids<true>(__size_, [&](const id_type &__local) {
        __function(__make_item(__local, __size_, __local));
      });
    });
  }
  template <class _Function>
  void parallel_for_work_item(range_type __logical_range,
                              const _Function &__function) const {
    __scythe::__in_work_item_scope([&] {
      __scythe::__for_own_ids<false>(__logical_range, [&](const id_type &__id) {
        __function(__make_item(__id, __logical_range,
                               __scythe_has_work_items()
                                   ? get_local_id()
                                   : __id % id_type(__size_)));
      });
    });
  }

  friend bool operator==(const group &__x, const group &__y) noexcept {
    return __x.__id_ == __y.__id_ && __x.__size_ == __y.__size_ &&
           __x.__count_ == __y.__count_;
  }
  friend bool operator!=(const group &__x, const group &__y) noexcept {
    return !(__x == __y);
  }

private:
  friend __scythe::__builder;
  explicit group(const range_type &__size)
      : __id_(__scythe::__group_id<_Dims>()), __size_(__size),
        __count_(__scythe::__group_count<_Dims>()) {}

  h_item<_Dims> __make_item(const id_type &__logical,
                            const range_type &__logical_range,
                            const id_type &__physical) const {
    using __scythe::__builder;
    using __item = item<_Dims, false>;
    return __builder::__make<h_item<_Dims>>(
        __builder::__make<__item>(__id_ * id_type(__size_) + __physical,
                                  get_global_range()),
        __builder::__make<__item>(__logical, __logical_range),
        __builder::__make<__item>(__physical, __size_));
  }

  id_type __id_;
  range_type __size_, __count_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_GROUP_HPP
