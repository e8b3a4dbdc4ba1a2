//===- device_event.hpp - The end of a copy by a work-group -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DEVICE_EVENT_HPP
#define __SCYTHE_SYCL_DEVICE_EVENT_HPP

#include <sycl/detail/work_item.hpp>

__SCYTHE_BEGIN_SYCL

class device_event {
public:
  /// Each work-item has copied its share already, and waits for the others.
  void wait() noexcept { __scythe_work_group_barrier(); }

private:
  friend __scythe::__builder;
  device_event() {}
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_DEVICE_EVENT_HPP
