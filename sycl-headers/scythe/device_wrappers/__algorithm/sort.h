//===- sort.h - libc++'s std::sort for a device -----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// libc++ sorts arrays of numbers in its shared library.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_DEVICE_WRAPPERS_ALGORITHM_SORT_H
#define __SCYTHE_DEVICE_WRAPPERS_ALGORITHM_SORT_H

#include_next <__algorithm/sort.h>

_LIBCPP_BEGIN_NAMESPACE_STD

template <class _Compare, class _Iterator>
inline void __sort(_Iterator __first, _Iterator __last, _Compare) {
  std::sort(__first, __last, [](auto __x, auto __y) { return __x < __y; });
}

_LIBCPP_END_NAMESPACE_STD

#endif // __SCYTHE_DEVICE_WRAPPERS_ALGORITHM_SORT_H
