//===- group_interface.hpp - One interface for all groups -------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KHR_GROUP_INTERFACE_HPP
#define __SCYTHE_SYCL_KHR_GROUP_INTERFACE_HPP

#include <sycl/nd_item.hpp>

#if __cplusplus > 202002L && __has_include(<mdspan>)
#include <mdspan>
#define __SCYTHE_HAS_EXTENTS
#endif

namespace __scythe {

/// The types of a group whose indices are those of \p _Group.
template <class _Group> struct __group_types {
  using id_type = typename _Group::id_type;
  using linear_id_type = typename _Group::linear_id_type;
  using range_type = typename _Group::range_type;
  using size_type = linear_id_type;
  static constexpr int dimensions = _Group::dimensions;
};

#ifdef __SCYTHE_HAS_EXTENTS
template <class _Index, std::size_t _Extent, int _Dims>
using __repeated_extents = std::conditional_t<
    _Dims == 1, std::extents<_Index, _Extent>,
    std::conditional_t<_Dims == 2, std::extents<_Index, _Extent, _Extent>,
                       std::extents<_Index, _Extent, _Extent, _Extent>>>;

#define __SCYTHE_EXTENTS_MEMBERS(group, each)                                  \
  using extents_type =                                                         \
      __scythe::__repeated_extents<typename group::linear_id_type, each,       \
                                   group::dimensions>;                         \
  constexpr typename extents_type::index_type extent(std::size_t __rank)       \
      const noexcept {                                                         \
    return extents().extent(__rank);                                           \
  }                                                                            \
  static constexpr std::size_t rank() noexcept {                               \
    return extents_type::rank();                                               \
  }                                                                            \
  static constexpr std::size_t rank_dynamic() noexcept {                       \
    return extents_type::rank_dynamic();                                       \
  }                                                                            \
  static constexpr std::size_t static_extent(std::size_t __rank) noexcept {    \
    return extents_type::static_extent(__rank);                                \
  }
#endif

/// Gives \p _Group the members of a khr group.
template <class _Group> class __khr_group : public __group_types<_Group> {
public:
  static constexpr sycl::memory_scope fence_scope = _Group::fence_scope;

  __khr_group(const _Group &__group) noexcept : __group(__group) {}
  operator _Group() const noexcept { return __group; }

  auto id() const noexcept { return __group.get_group_id(); }
  auto linear_id() const noexcept { return __group.get_group_linear_id(); }
  auto range() const noexcept { return __group.get_group_range(); }
  auto size() const noexcept { return __group.get_local_linear_range(); }
#ifdef __SCYTHE_HAS_EXTENTS
  __SCYTHE_EXTENTS_MEMBERS(_Group, std::dynamic_extent)
  extents_type extents() const noexcept {
    const auto __size = __group.get_local_range();
    return extents_type(
        std::span<const std::size_t, _Group::dimensions>(__size.__at));
  }
#endif

  friend bool operator==(const __khr_group &__x, const __khr_group &__y) {
    return __x.__group == __y.__group;
  }
  friend bool operator!=(const __khr_group &__x, const __khr_group &__y) {
    return !(__x == __y);
  }

  _Group __group;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL
namespace khr {

template <int _Dims = 1>
class work_group : public __scythe::__khr_group<group<_Dims>> {
public:
  work_group(const group<_Dims> &__group) noexcept
      : __scythe::__khr_group<group<_Dims>>(__group) {}
};

class sub_group : public __scythe::__khr_group<sycl::sub_group> {
public:
  using __khr_group::__khr_group;

  size_type max_size() const noexcept {
    return static_cast<size_type>(__group.get_max_local_range()[0]);
  }
};

template <class _Parent>
class member_item : public __scythe::__group_types<_Parent> {
public:
  static constexpr memory_scope fence_scope = memory_scope::work_item;

  auto id() const noexcept { return __id_; }
  auto linear_id() const noexcept {
    return static_cast<typename _Parent::linear_id_type>(
        __scythe::__linearize(__id_, __range_));
  }
  auto range() const noexcept { return __range_; }
  constexpr typename _Parent::size_type size() const noexcept { return 1; }
#ifdef __SCYTHE_HAS_EXTENTS
  __SCYTHE_EXTENTS_MEMBERS(_Parent, 1)
  constexpr extents_type extents() const noexcept { return {}; }
#endif

  friend bool operator==(const member_item &__x, const member_item &__y) {
    return __x.__id_ == __y.__id_ && __x.__range_ == __y.__range_;
  }
  friend bool operator!=(const member_item &__x, const member_item &__y) {
    return !(__x == __y);
  }

private:
  friend __scythe::__builder;
  explicit member_item(const _Parent &__parent)
      : __id_(__parent.__group.get_local_id()),
        __range_(__parent.__group.get_local_range()) {}

  typename _Parent::id_type __id_;
  typename _Parent::range_type __range_;
};

template <class _Group, class = decltype(_Group::__group)>
member_item<_Group> get_member_item(const _Group &__group) noexcept {
  return __scythe::__builder::__make<member_item<_Group>>(__group);
}

template <class _Group, class = decltype(_Group::__group)>
bool leader_of(const _Group &__group) noexcept {
  return __group.__group.leader();
}
template <class _Parent> bool leader_of(const member_item<_Parent> &) noexcept {
  return true;
}

} // namespace khr
__SCYTHE_END_SYCL

#undef __SCYTHE_EXTENTS_MEMBERS
#undef __SCYTHE_HAS_EXTENTS

#endif // __SCYTHE_SYCL_KHR_GROUP_INTERFACE_HPP
