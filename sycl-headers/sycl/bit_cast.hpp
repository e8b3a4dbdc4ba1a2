//===- bit_cast.hpp - The bytes of one type as another ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BIT_CAST_HPP
#define __SCYTHE_SYCL_BIT_CAST_HPP

#include <sycl/detail/namespace.hpp>
#include <type_traits>

__SCYTHE_BEGIN_SYCL

// Argument-dependent lookup ignores the directive below, so a library's own
// bit_cast is not ambiguous for a half or a vec.
namespace __hidden_from_adl {
template <class _To, class _From>
constexpr std::enable_if_t<sizeof(_To) == sizeof(_From) &&
                               std::is_trivially_copyable_v<_To> &&
                               std::is_trivially_copyable_v<_From>,
                           _To>
bit_cast(const _From &__from) noexcept {
  return __builtin_bit_cast(_To, __from);
}
} // namespace __hidden_from_adl
using namespace __hidden_from_adl;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_BIT_CAST_HPP
