//===- nd_item.hpp - A work-item of an nd_range -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ND_ITEM_HPP
#define __SCYTHE_SYCL_ND_ITEM_HPP

#include <sycl/group.hpp>
#include <sycl/nd_range.hpp>
#include <sycl/sub_group.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1>
class nd_item : public __scythe::__group_memory_operations<_Dims> {
public:
  static constexpr int dimensions = _Dims;

  nd_item() = delete;

#define __SCYTHE_INDEX_QUERY(type, name, builtin)                              \
  type<_Dims> name() const noexcept { return __scythe::__##builtin<_Dims>(); } \
  std::size_t name(int __dim) const noexcept {                                 \
    return __scythe_##builtin(_Dims - 1 - __dim);                              \
  }
  __SCYTHE_INDEX_QUERY(id, get_global_id, global_id)
  __SCYTHE_INDEX_QUERY(id, get_local_id, local_id)
  __SCYTHE_INDEX_QUERY(id, get_offset, global_offset)
  __SCYTHE_INDEX_QUERY(range, get_global_range, global_size)
  __SCYTHE_INDEX_QUERY(range, get_local_range, local_size)
  __SCYTHE_INDEX_QUERY(range, get_group_range, group_count)
#undef __SCYTHE_INDEX_QUERY

  std::size_t get_global_linear_id() const noexcept {
    return __scythe::__linearize(get_global_id() - get_offset(),
                                 get_global_range());
  }
  std::size_t get_local_linear_id() const noexcept {
    return __scythe::__linearize(get_local_id(), get_local_range());
  }
  std::size_t get_group_linear_id() const noexcept {
    return get_group().get_group_linear_id();
  }

  group<_Dims> get_group() const noexcept {
    return __scythe::__builder::__make<group<_Dims>>(get_local_range());
  }
  std::size_t get_group(int __dim) const noexcept {
    return __scythe_group_id(_Dims - 1 - __dim);
  }
  sub_group get_sub_group() const noexcept {
    return __scythe::__builder::__make<sub_group>(
        __scythe::__local_linear_size<_Dims>());
  }
  nd_range<_Dims> get_nd_range() const noexcept {
    return {get_global_range(), get_local_range(), get_offset()};
  }

  void
  barrier(access::fence_space = access::fence_space::global_and_local) const {
    __scythe_work_group_barrier();
  }

  friend bool operator==(const nd_item &, const nd_item &) noexcept {
    return true; // A work-item can only get hold of its own.
  }
  friend bool operator!=(const nd_item &, const nd_item &) noexcept {
    return false;
  }

private:
  friend __scythe::__builder;
  explicit nd_item(std::nullptr_t) {}
};

__SCYTHE_END_SYCL

namespace __scythe {

template <int _Dims> sycl::nd_item<_Dims> __this_nd_item() {
  return __builder::__make<sycl::nd_item<_Dims>>(nullptr);
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_ND_ITEM_HPP
