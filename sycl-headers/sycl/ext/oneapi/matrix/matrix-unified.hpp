//===- matrix-unified.hpp - Matrices of a sub-group -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_MATRIX_UNIFIED_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_MATRIX_UNIFIED_HPP

#include <sycl/detail/matrix_tile.hpp>
#include <sycl/ext/oneapi/matrix/query-types.hpp>
#include <sycl/ext/oneapi/properties.hpp>
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
#include <sycl/detail/matrix_wmma.hpp>
#endif

namespace sycl::ext::oneapi::experimental {

struct prefetch_hint_key
    : __scythe::__property_key<__scythe::__property_key_id::__prefetch_hint> {};
#define __SCYTHE_HINTS(level)                                                  \
  inline constexpr property_value<prefetch_hint_key,                           \
                                  std::integral_constant<int, level>>          \
      prefetch_hint_L##level, prefetch_hint_L##level##_nt;
// clang-format off
__SCYTHE_HINTS(1) __SCYTHE_HINTS(2) __SCYTHE_HINTS(3) __SCYTHE_HINTS(4)
#undef __SCYTHE_HINTS

namespace matrix {
  // clang-format on

  template <class _Group, class _T, use _Use, std::size_t _Rows,
            std::size_t _Columns, layout _Layout = layout::dynamic>
  struct joint_matrix {
    static_assert(std::is_same_v<_Group, sycl::sub_group>,
                  "only a sub_group can share a joint_matrix");
    static_assert((_Use == use::accumulator) == (_Layout == layout::dynamic),
                  "a joint_matrix for use::a or use::b needs layout::row_major "
                  "or layout::col_major, and an accumulator takes no layout");
    static_assert(_Rows > 0 && _Columns > 0, "a joint_matrix cannot be empty");

    joint_matrix() { __scythe::__matrix::__check_lanes(); }

    using __value = __scythe::__matrix::__stored<_T>;
    using __spread =
        typename __scythe::__matrix::__spread_of<_T, _Use, _Rows, _Columns,
                                                 _Layout>::type;
    static_assert(__scythe::__is_number<__value>,
                  "a joint_matrix holds numbers, or precision::tf32");

    template <class _U, access::address_space _Space, access::decorated _Kind>
    static auto *__address(multi_ptr<_U, _Space, _Kind> __pointer) {
      static_assert(std::is_same_v<const _U, const __value>,
                    "the pointer must lead to elements of the joint_matrix's "
                    "type, or to float for precision::tf32");
      static_assert(_Space != access::address_space::private_space,
                    "a joint_matrix cannot be in private memory");
      return __pointer.get();
    }

    __scythe::__matrix::__tile<__value, __spread> __held;
  };

#define __SCYTHE_SHAPE class _Group, std::size_t _Rows, std::size_t _Columns
#define __SCYTHE_POINTER                                                       \
  class _U, access::address_space _Space, access::decorated _Kind

  template <__SCYTHE_SHAPE, class _T, use _Use, layout _Layout, class _Value>
  void joint_matrix_fill(
      _Group, joint_matrix<_Group, _T, _Use, _Rows, _Columns, _Layout> & __to,
      const _Value &__value) {
    using _Matrix = std::decay_t<decltype(__to)>;
    const auto __element = static_cast<typename _Matrix::__value>(__value);
    _Matrix::__spread::__for_each(
        [&](unsigned __slot, bool) { __to.__held.__at[__slot] = __element; });
  }

  template <__SCYTHE_SHAPE, class _T, __SCYTHE_POINTER>
  void joint_matrix_load(
      _Group,
      joint_matrix<_Group, _T, use::accumulator, _Rows, _Columns> & __to,
      multi_ptr<_U, _Space, _Kind> __from, std::size_t __stride,
      layout __order) {
    __scythe::__matrix::__check_order(__order);
    std::decay_t<decltype(__to)>::__spread::__load(
        __to.__held.__at, __to.__address(__from), __stride, __order);
  }

  template <__SCYTHE_SHAPE, class _T, use _Use, layout _Layout,
            __SCYTHE_POINTER,
            __scythe::__require<_Layout != layout::dynamic> = 0>
  void joint_matrix_load(
      _Group, joint_matrix<_Group, _T, _Use, _Rows, _Columns, _Layout> & __to,
      multi_ptr<_U, _Space, _Kind> __from, std::size_t __stride) {
    std::decay_t<decltype(__to)>::__spread::__load(
        __to.__held.__at, __to.__address(__from), __stride, _Layout);
  }

  template <__SCYTHE_SHAPE, class _T, __SCYTHE_POINTER>
  void joint_matrix_store(
      _Group,
      const joint_matrix<_Group, _T, use::accumulator, _Rows, _Columns> &__from,
      multi_ptr<_U, _Space, _Kind> __to, std::size_t __stride, layout __order) {
    __scythe::__matrix::__check_order(__order);
    __scythe_sub_group_barrier();
    std::decay_t<decltype(__from)>::__spread::__store(
        __from.__held.__at, __from.__address(__to), __stride, __order);
    __scythe_sub_group_barrier();
  }

  template <class _Group, class _A, class _B, class _C, class _D,
            std::size_t _M, std::size_t _K, std::size_t _N, layout _LayoutA,
            layout _LayoutB>
  void joint_matrix_mad(
      _Group, joint_matrix<_Group, _D, use::accumulator, _M, _N> & __d,
      const joint_matrix<_Group, _A, use::a, _M, _K, _LayoutA> &__a,
      const joint_matrix<_Group, _B, use::b, _K, _N, _LayoutB> &__b,
      const joint_matrix<_Group, _C, use::accumulator, _M, _N> &__c) {
    using namespace __scythe::__matrix;
    static_assert(
        std::is_integral_v<_D> ==
            (std::is_integral_v<_A> && std::is_integral_v<_B> &&
             std::is_integral_v<_C>),
        "joint_matrix_mad sums integers into integers, and reals into reals");
    using _Instruction = __instruction<_A, _B, _C, _D, _M, _N, _K>;
    if constexpr (_Instruction::__exists &&
                  _LayoutA != layout::ext_intel_packed &&
                  _LayoutB != layout::ext_intel_packed)
      __run<_Instruction, 2 * (_LayoutA == layout::col_major) +
                              (_LayoutB == layout::col_major)>(
          __d.__held, __a.__held, __b.__held, __c.__held);
    else
      __multiply_add<_A, _B>(__d.__held, __a.__held, __b.__held, __c.__held);
  }

  template <__SCYTHE_SHAPE, class _T, class _U, use _FromUse, use _ToUse,
            layout _FromLayout, layout _ToLayout>
  void joint_matrix_copy(
      _Group,
      const joint_matrix<_Group, _T, _FromUse, _Rows, _Columns, _FromLayout>
          &__from,
      joint_matrix<_Group, _U, _ToUse, _Rows, _Columns, _ToLayout> &__to) {
    __scythe::__matrix::__assign(__to.__held, __from.__held);
  }

  template <__SCYTHE_SHAPE, class _T, use _Use, layout _Layout, class _Function>
  void joint_matrix_apply(
      _Group, joint_matrix<_Group, _T, _Use, _Rows, _Columns, _Layout> & __only,
      _Function && __function) {
    __scythe::__matrix::__apply(__function, __only.__held);
  }

  template <__SCYTHE_SHAPE, class _T, class _U, use _Use, layout _Layout,
            class _Function>
  void joint_matrix_apply(
      _Group,
      joint_matrix<_Group, _T, _Use, _Rows, _Columns, _Layout> & __first,
      joint_matrix<_Group, _U, _Use, _Rows, _Columns, _Layout> & __second,
      _Function && __function) {
    using namespace __scythe::__matrix;
    using _Spread = typename std::decay_t<decltype(__first)>::__spread;
    if constexpr (std::is_same_v<_Spread, typename std::decay_t<
                                              decltype(__second)>::__spread>) {
      __apply(__function, __first.__held, __second.__held);
    } else {
      __tile<__stored<_U>, _Spread> __beside;
      __assign(__beside, __second.__held);
      __apply(__function, __first.__held, __beside);
      __assign(__second.__held, __beside);
    }
  }

#undef __SCYTHE_POINTER
#undef __SCYTHE_SHAPE

  /// A hint, on which only NVIDIA's GPUs act. They fetch into the L2 cache.
  template <std::size_t _Rows, std::size_t _Columns, class _Group, class _T,
            class _Properties = empty_properties_t>
  void joint_matrix_prefetch(_Group, [[maybe_unused]] _T * __from,
                             [[maybe_unused]] std::size_t __stride,
                             [[maybe_unused]] layout __order,
                             _Properties = {}) {
#if defined(__SYCL_DEVICE_ONLY__) && defined(__NVPTX__)
    using namespace __scythe::__matrix;
    constexpr unsigned __step = sizeof(_T) < 32 ? 32 / sizeof(_T) : 1;
    const bool __turned = __order == layout::col_major;
    for (unsigned __line = __lane(); __line < (__turned ? _Columns : _Rows);
         __line += 32)
      for (unsigned __at = 0; __at < (__turned ? _Rows : _Columns);
           __at += __step)
        __asm__ volatile(
            "prefetch.L2 [%0];" ::"l"(__from + __line * __stride + __at));
#endif
  }

  /// To nearest, ties to even.
  inline float round_to_tf32(float __value) {
    const auto __bits = __builtin_bit_cast(std::uint32_t, __value);
    const bool __is_nan = (__bits & 0x7fffffff) > 0x7f800000;
    return __scythe::__matrix::__truncate_to_tf32(__builtin_bit_cast(
        float,
        __is_nan ? __bits | 0x400000 : __bits + 0xfff + (__bits >> 13 & 1)));
  }

} // namespace matrix
} // namespace sycl::ext::oneapi::experimental

#endif // __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_MATRIX_UNIFIED_HPP
