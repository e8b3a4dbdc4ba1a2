//===- group_instructions.hpp - Reductions and scans in SPIR-V --*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// Some drivers do a whole reduction or scan, at the sub-group size that suits
/// the kernel.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_GROUP_INSTRUCTIONS_HPP
#define __SCYTHE_SYCL_DETAIL_GROUP_INSTRUCTIONS_HPP

#include <sycl/functional.hpp>
#include <sycl/sub_group.hpp>

namespace __scythe {

template <class _T, class _Op>
inline constexpr __group_operator __group_operator_of =
    !std::is_arithmetic_v<_T> || (sizeof(_T) != 4 && sizeof(_T) != 8)
        ? __group_operator::__none
    : __is_operation<_Op, _T, sycl::plus>    ? __group_operator::__add
    : __is_operation<_Op, _T, sycl::minimum> ? __group_operator::__min
    : __is_operation<_Op, _T, sycl::maximum> ? __group_operator::__max
                                             : __group_operator::__none;

#if defined(__SYCL_DEVICE_ONLY__) && defined(__SPIR__)
template <class _Group>
inline constexpr __instructions __instructions_of =
    std::is_same_v<_Group, sycl::sub_group> ? __instructions::__sub_group
                                            : __instructions::__work_group;

template <__group_result _Result, class _Op, class _Group, class _T>
_T __by_instruction(const _Group &, _T __value) {
  using _Bits = std::conditional_t<sizeof(_T) == 4, unsigned, unsigned long>;
  constexpr auto __kind =
      std::is_floating_point_v<_T> ? __number_kind::__floating_point
      : std::is_signed_v<_T>       ? __number_kind::__signed_integer
                                   : __number_kind::__unsigned_integer;
  if constexpr (__instructions_of<_Group> == __instructions::__work_group)
    __scythe_work_group_barrier();
  return __builtin_bit_cast(
      _T,
      static_cast<_Bits>(__scythe_group_combine(
          __builtin_bit_cast(_Bits, __value), sizeof(_T), __kind,
          __instructions_of<_Group>, _Result, __group_operator_of<_T, _Op>)));
}

/// Returns the second argument if \p group has an instruction for _Op on _T.
#define __SCYTHE_IF_INSTRUCTION(group, ...)                                    \
  if constexpr (__group_operator_of<_T, _Op> != __group_operator::__none)      \
    if (__scythe_has_instructions(__instructions_of<group>))                   \
      return __VA_ARGS__;
#else
#define __SCYTHE_IF_INSTRUCTION(group, ...)
#endif

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_GROUP_INSTRUCTIONS_HPP
