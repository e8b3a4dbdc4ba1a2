//===- sub_group.hpp - Work-items that run together -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_SUB_GROUP_HPP
#define __SCYTHE_SYCL_SUB_GROUP_HPP

#include <cstdint>
#include <sycl/detail/work_item.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

namespace __scythe {

/// The value that lane \p __lane holds, for any trivially copyable type.
template <class _T> _T __shuffle(_T __value, unsigned __lane) {
  using _Word =
      std::conditional_t<sizeof(_T) % 8 == 0, unsigned long, unsigned>;
  _Word __words[(sizeof(_T) + sizeof(_Word) - 1) / sizeof(_Word)] = {};
  __builtin_memcpy(__words, &__value, sizeof(_T));
  for (_Word &__word : __words)
    if constexpr (sizeof(_Word) == 8)
      __word = __scythe_sub_group_shuffle64(__word, __lane);
    else
      __word = __scythe_sub_group_shuffle32(__word, __lane);
  __builtin_memcpy(static_cast<void *>(&__value), __words, sizeof(_T));
  return __value;
}

#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
enum class __lane_move { __up, __down, __butterfly };

/// Spares the arithmetic on lanes, which NVIDIA's shuffles can do themselves.
template <__lane_move _Move, class _T> _T __shuffle_by(_T __value, int __step) {
  int __words[(sizeof(_T) + sizeof(int) - 1) / sizeof(int)] = {};
  __builtin_memcpy(__words, &__value, sizeof(_T));
  for (int &__word : __words)
    if constexpr (_Move == __lane_move::__up)
      __word = __nvvm_shfl_sync_up_i32(~0U, __word, __step, 0);
    else if constexpr (_Move == __lane_move::__down)
      __word = __nvvm_shfl_sync_down_i32(~0U, __word, __step, 31);
    else
      __word = __nvvm_shfl_sync_bfly_i32(~0U, __word, __step, 31);
  __builtin_memcpy(static_cast<void *>(&__value), __words, sizeof(_T));
  return __value;
}
#define __SCYTHE_SHUFFLE_BY(move, step, lane)                                  \
  __scythe::__shuffle_by<__scythe::__lane_move::move>(__value,                 \
                                                      static_cast<int>(step))
#else
#define __SCYTHE_SHUFFLE_BY(move, step, lane) shuffle(__value, lane)
#endif

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T, int _N> class vec;

class sub_group {
public:
  using id_type = id<1>;
  using range_type = range<1>;
  using linear_id_type = std::uint32_t;
  static constexpr int dimensions = 1;
  static constexpr memory_scope fence_scope = memory_scope::sub_group;

  sub_group() = delete;

  linear_id_type get_group_linear_id() const noexcept {
    return __scythe_sub_group_id();
  }
  linear_id_type get_local_linear_id() const noexcept {
    return __scythe_sub_group_local_id();
  }
  linear_id_type get_group_linear_range() const noexcept {
    return (__items_ + __max_size() - 1) / __max_size();
  }
  linear_id_type get_local_linear_range() const noexcept {
    const unsigned __left = __items_ - get_group_linear_id() * __max_size();
    return __left < __max_size() ? __left : __max_size();
  }

  id_type get_group_id() const noexcept { return get_group_linear_id(); }
  id_type get_local_id() const noexcept { return get_local_linear_id(); }
  range_type get_group_range() const noexcept {
    return get_group_linear_range();
  }
  range_type get_local_range() const noexcept {
    return get_local_linear_range();
  }
  range_type get_max_local_range() const noexcept { return __max_size(); }
  bool leader() const noexcept { return get_local_linear_id() == 0; }

  friend bool operator==(const sub_group &, const sub_group &) noexcept {
    return true; // A work-item can only get hold of its own.
  }
  friend bool operator!=(const sub_group &, const sub_group &) noexcept {
    return false;
  }

  // Members from before SYCL 2020, which ported code still calls.

  void barrier(access::fence_space = {}) const { __scythe_sub_group_barrier(); }
  template <class _T> _T shuffle(_T __value, id_type __lane) const {
    return __scythe::__shuffle(__value, static_cast<unsigned>(__lane[0]));
  }
  template <class _T> _T shuffle_xor(_T __value, id_type __mask) const {
    return __SCYTHE_SHUFFLE_BY(__butterfly, __mask[0], get_local_id() ^ __mask);
  }
  // As in CUDA, a work-item whose source is out of range keeps its own value.
  template <class _T> _T shuffle_down(_T __value, unsigned __delta) const {
    const unsigned __self = get_local_linear_id();
    const bool __has_source = __delta < get_local_linear_range() - __self;
    const _T __moved = __SCYTHE_SHUFFLE_BY(__down, __delta, __self + __delta);
    return __has_source ? __moved : __value;
  }
  template <class _T> _T shuffle_up(_T __value, unsigned __delta) const {
    [[maybe_unused]] const unsigned __self = get_local_linear_id();
    return __SCYTHE_SHUFFLE_BY(__up, __delta,
                               __delta <= __self ? __self - __delta : __self);
  }
  template <class _T> std::remove_cv_t<_T> load(_T *__from) const {
    return __from[get_local_linear_id()];
  }
  template <class _T>
  void store(_T *__to, const std::remove_cv_t<_T> &__value) const {
    __to[get_local_linear_id()] = __value;
  }
  template <class _T, access::address_space _Space, access::decorated _Kind>
  std::remove_cv_t<_T> load(multi_ptr<_T, _Space, _Kind> __from) const {
    return load(__from.get());
  }
  template <class _T, access::address_space _Space, access::decorated _Kind>
  void store(multi_ptr<_T, _Space, _Kind> __to,
             const std::remove_cv_t<_T> &__value) const {
    store(__to.get(), __value);
  }
  // A work-item's elements lie one sub-group's size apart.
  template <int _N, class _T, access::address_space _Space,
            access::decorated _Kind>
  vec<std::remove_cv_t<_T>, _N>
  load(multi_ptr<_T, _Space, _Kind> __from) const {
    vec<std::remove_cv_t<_T>, _N> __values;
    for (int __i = 0; __i < _N; ++__i)
      __values[__i] = load(__from + __i * __max_size());
    return __values;
  }
  template <int _N, class _T, access::address_space _Space,
            access::decorated _Kind>
  void store(multi_ptr<_T, _Space, _Kind> __to,
             const vec<_T, _N> &__values) const {
    for (int __i = 0; __i < _N; ++__i)
      store(__to.get() + __i * __max_size(), __values[__i]);
  }

private:
  friend __scythe::__builder;
  explicit sub_group(unsigned __work_group_items)
      : __items_(__work_group_items) {}
  static unsigned __max_size() { return __scythe_sub_group_max_size(); }

  unsigned __items_;
};

__SCYTHE_END_SYCL

#undef __SCYTHE_SHUFFLE_BY

#endif // __SCYTHE_SYCL_SUB_GROUP_HPP
