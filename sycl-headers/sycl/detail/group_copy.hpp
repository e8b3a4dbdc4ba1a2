//===- group_copy.hpp - Copies by a whole work-group ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The members that group and nd_item share.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_GROUP_COPY_HPP
#define __SCYTHE_SYCL_DETAIL_GROUP_COPY_HPP

#include <sycl/detail/work_item_scope.hpp>
#include <sycl/device_event.hpp>
#include <sycl/memory_model.hpp>
#include <sycl/multi_ptr.hpp>

namespace __scythe {

/// \tparam _MayBeHierarchical says that one call may stand for the whole group.
template <int _Dims, bool _MayBeHierarchical = false>
class __group_memory_operations {
  using __space = sycl::access::address_space;

public:
  /// The stride applies to whichever side is in global memory.
  template <class _To, __space _ToSpace, sycl::access::decorated _ToKind,
            class _From, __space _FromSpace, sycl::access::decorated _FromKind>
  sycl::device_event
  async_work_group_copy(sycl::multi_ptr<_To, _ToSpace, _ToKind> __to,
                        sycl::multi_ptr<_From, _FromSpace, _FromKind> __from,
                        std::size_t __count,
                        std::size_t __stride = 1) const noexcept {
    static_assert(std::is_same_v<_To, std::remove_const_t<_From>>,
                  "async_work_group_copy needs one element type on both sides");
    constexpr bool __gathers = _ToSpace == __space::local_space;
    static_assert(__gathers != (_FromSpace == __space::local_space),
                  "async_work_group_copy is between local and global memory");
    const auto __copy_share = [&] {
      for (std::size_t __i = __local_linear_id<_Dims>(); __i < __count;
           __i += __local_linear_size<_Dims>())
        __to.get()[__gathers ? __i : __i * __stride] =
            __from.get()[__gathers ? __i * __stride : __i];
    };
    if constexpr (_MayBeHierarchical)
      __in_work_item_scope(__copy_share);
    else
      __copy_share();
    return __builder::__make<sycl::device_event>();
  }

  template <class... _Events> void wait_for(_Events...) const noexcept {
    static_assert((std::is_same_v<_Events, sycl::device_event> && ...),
                  "wait_for takes device_event objects");
    __scythe_work_group_barrier();
  }

  template <sycl::access_mode = sycl::access_mode::read_write>
  void mem_fence(sycl::access::fence_space =
                     sycl::access::fence_space::global_and_local) const {
    sycl::atomic_fence(sycl::memory_order::acq_rel,
                       sycl::memory_scope::work_group);
  }
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_GROUP_COPY_HPP
