//===- matrix_tile.hpp - A matrix in a sub-group ----------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A spread says which elements of a matrix each work-item holds, and a tile is
/// what one of them holds. The spread by columns serves every device and shape.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_MATRIX_TILE_HPP
#define __SCYTHE_SYCL_DETAIL_MATRIX_TILE_HPP

#include <sycl/ext/oneapi/bfloat16.hpp>
#include <sycl/half.hpp>
#include <sycl/nd_item.hpp>

namespace sycl::ext::oneapi::experimental::matrix {

enum class use { a, b, accumulator };
enum class layout { row_major, col_major, ext_intel_packed, dynamic };
namespace precision {
class tf32;
} // namespace precision

} // namespace sycl::ext::oneapi::experimental::matrix

namespace __scythe::__matrix {

using sycl::ext::oneapi::experimental::matrix::layout;
using sycl::ext::oneapi::experimental::matrix::use;
using sycl::ext::oneapi::experimental::matrix::precision::tf32;

template <class _T>
using __stored = std::conditional_t<std::is_same_v<_T, tf32>, float, _T>;

template <class _T, class _Spread> struct __tile {
  _T __at[_Spread::__slots];
};

inline unsigned __lane() { return __scythe_sub_group_local_id(); }

// A GPU keeps a tile in registers only if it knows how many lanes share it.
#ifdef __SCYTHE_GPU_PASS
inline constexpr unsigned __fewest_lanes = 32;
inline unsigned __lanes() { return __fewest_lanes; }
inline void __check_lanes() {
  // A test of the sub-group would tell ptxas that its lanes may part.
  if (__this_nd_item<3>().get_local_range().size() % __fewest_lanes)
    __scythe_fault("on a GPU, a joint_matrix needs a work-group whose size is "
                   "a multiple of 32");
}
#else
inline constexpr unsigned __fewest_lanes = 1;
inline unsigned __lanes() {
  return __this_nd_item<3>().get_sub_group().get_local_linear_range();
}
inline void __check_lanes() {}
#endif

inline void __check_order([[maybe_unused]] layout __order) {
#ifdef __SYCL_DEVICE_ONLY__
  if (__order != layout::row_major && __order != layout::col_major)
    __scythe_fault("an accumulator is loaded and stored with layout::row_major "
                   "or layout::col_major");
#endif
}

template <class _T>
std::size_t __offset(std::size_t __row, std::size_t __column,
                     std::size_t __stride, layout __order) {
  // This layout interleaves as many rows as fill 32 bits.
  constexpr std::size_t __packed = sizeof(_T) < 4 ? 4 / sizeof(_T) : 1;
  if (__order == layout::ext_intel_packed)
    return __row / __packed * __stride + __column * __packed + __row % __packed;
  return __order == layout::col_major ? __column * __stride + __row
                                      : __row * __stride + __column;
}

/// The lanes take the columns in turn. Those that are left over in the last
/// round hold a copy of the last column, which nothing reads.
template <unsigned _Rows, unsigned _Columns> struct __by_columns {
  using __plain = __by_columns;
  static constexpr bool __is_plain = true, __repeats = false;
  static constexpr unsigned __rows = _Rows, __columns = _Columns;
  static constexpr unsigned __slots =
      (_Columns + __fewest_lanes - 1) / __fewest_lanes * _Rows;

  /// Calls \p __visit with each slot, its row and column, and whether it
  /// counts.
  template <class _Visit> static void __for_each_place(_Visit __visit) {
    for (unsigned __first = 0, __slot = 0; __first < _Columns;
         __first += __lanes(), __slot += _Rows) {
      const unsigned __column = __first + __lane();
      const bool __counts = __column < _Columns && __lane() < __lanes();
      for (unsigned __row = 0; __row < _Rows; ++__row)
        __visit(__slot + __row, __row, __counts ? __column : _Columns - 1,
                __counts);
    }
  }
  /// The same, with only the slot and whether it counts.
  template <class _Visit> static void __for_each(_Visit __visit) {
    __for_each_place([&](unsigned __slot, unsigned, unsigned, bool __counts) {
      __visit(__slot, __counts);
    });
  }

  template <class _T>
  static void __load(_T *__to, const _T *__from, std::size_t __stride,
                     layout __order) {
    __scythe_sub_group_barrier();
    __for_each_place([&](unsigned __slot, unsigned __r, unsigned __c, bool) {
      __to[__slot] = __from[__offset<_T>(__r, __c, __stride, __order)];
    });
    __scythe_sub_group_barrier();
  }
  template <class _T>
  static void __store(const _T *__from, _T *__to, std::size_t __stride,
                      layout __order) {
    __for_each_place(
        [&](unsigned __slot, unsigned __r, unsigned __c, bool __counts) {
          if (__counts)
            __to[__offset<_T>(__r, __c, __stride, __order)] = __from[__slot];
        });
  }
};

/// The spread of a joint_matrix. A target adds those that its hardware has.
template <class _T, use _Use, unsigned _Rows, unsigned _Columns, layout _Layout,
          class = void>
struct __spread_of {
  using type = __by_columns<_Rows, _Columns>;
};

/// A target's instruction for D = A * B + C, if it has one.
template <class _A, class _B, class _C, class _D, unsigned _M, unsigned _N,
          unsigned _K>
struct __instruction {
  static constexpr bool __exists = false;
};

// A target defines these two for its spreads.
template <class _Instruction, int _Layouts, class _D, class _SpreadD,
          class... _Ts, class... _Spreads>
void __run(__tile<_D, _SpreadD> &__d,
           const __tile<_Ts, _Spreads> &...__operands);
/// Moves elements between the lanes.
template <class _T, class _To, class _From>
void __exchange(__tile<_T, _To> &__to, const __tile<_T, _From> &__from);

template <class _T, class _To, class _U, class _From>
void __assign(__tile<_T, _To> &__to, const __tile<_U, _From> &__from) {
  if constexpr (std::is_same_v<_To, _From>) {
    _To::__for_each([&](unsigned __slot, bool) {
      __to.__at[__slot] = static_cast<_T>(__from.__at[__slot]);
    });
  } else {
    __tile<_T, _From> __converted;
    __matrix::__assign(__converted, __from);
    __matrix::__exchange(__to, __converted);
  }
}

/// Calls \p __function once for each place in the matrix.
template <class _Function, class _Spread, class... _Ts>
void __apply(_Function &__function, __tile<_Ts, _Spread> &...__tiles) {
  if constexpr (!_Spread::__repeats) {
    _Spread::__for_each([&](unsigned __slot, bool __counts) {
      if (__counts)
        __function(__tiles.__at[__slot]...);
    });
  } else if (_Spread::__repeats_in_each_lane()) {
    _Spread::__for_each([&](unsigned __slot, bool) {
      if (__slot < _Spread::__distinct)
        __function(__tiles.__at[__slot]...);
      else
        ((__tiles.__at[__slot] = __tiles.__at[__slot - _Spread::__distinct]),
         ...);
    });
  } else {
    [&](auto... __plain) {
      (__matrix::__assign(__plain, __tiles), ...);
      __matrix::__apply(__function, __plain...);
      (__matrix::__assign(__tiles, __plain), ...);
    }(__tile<_Ts, typename _Spread::__plain>()...);
  }
}

/// Integers wrap around, and 16-bit floats are summed as floats.
template <class _T>
using __sum_of = std::conditional_t<
    std::is_integral_v<_T>,
    std::conditional_t<(sizeof(_T) > 4), std::uint64_t, std::uint32_t>,
    std::conditional_t<__is_narrow_float<_T>, float, _T>>;

/// Drops the bits that tf32 lacks, as the hardware does.
inline float __truncate_to_tf32(float __value) {
  return __builtin_bit_cast(float, __builtin_bit_cast(std::uint32_t, __value) &
                                       ~0x1fffU);
}

/// \p __from as one side of a plain product.
template <class _Element, class _Sum, class _Plain, class _From>
void __widen(__tile<_Sum, _Plain> &__to, const _From &__from) {
  __matrix::__assign(__to, __from);
  if constexpr (std::is_same_v<_Element, tf32>)
    _Plain::__for_each([&](unsigned __slot, bool) {
      __to.__at[__slot] = __truncate_to_tf32(__to.__at[__slot]);
    });
}

template <class _Sum, unsigned _M, unsigned _N, unsigned _K>
void __multiply(__tile<_Sum, __by_columns<_M, _N>> &__product,
                const __tile<_Sum, __by_columns<_M, _K>> &__a,
                const __tile<_Sum, __by_columns<_K, _N>> &__b) {
  for (unsigned __round = 0; __round * __lanes() < _N; ++__round) {
    _Sum __column[_M] = {};
    // Column k of A is in this lane, from this slot on.
    for (unsigned __k = 0, __owner = 0, __slot = 0; __k < _K; ++__k) {
      const _Sum __factor = __b.__at[__round * _K + __k];
      for (unsigned __row = 0; __row < _M; ++__row)
        __column[__row] +=
            __scythe::__shuffle(__a.__at[__slot + __row], __owner) * __factor;
      if (++__owner == __lanes())
        __owner = 0, __slot += _M;
    }
    for (unsigned __row = 0; __row < _M; ++__row)
      __product.__at[__round * _M + __row] = __column[__row];
  }
}

/// D = A * B + C without a matrix instruction. \p _A and \p _B are the types
/// that the elements were declared with.
template <class _A, class _B, class _D, class _SpreadD, class _TA,
          class _SpreadA, class _TB, class _SpreadB, class _TileC>
void __multiply_add(__tile<_D, _SpreadD> &__d, const __tile<_TA, _SpreadA> &__a,
                    const __tile<_TB, _SpreadB> &__b, const _TileC &__c) {
  using _Sum = __sum_of<_D>;
  __tile<_Sum, typename _SpreadA::__plain> __left;
  __tile<_Sum, typename _SpreadB::__plain> __right;
  __tile<_Sum, typename _SpreadD::__plain> __product;
  __matrix::__widen<_A>(__left, __a);
  __matrix::__widen<_B>(__right, __b);
  __matrix::__multiply(__product, __left, __right);
  __tile<_Sum, _SpreadD> __sum, __addend;
  __matrix::__assign(__sum, __product);
  __matrix::__assign(__addend, __c);
  _SpreadD::__for_each([&](unsigned __slot, bool) {
    __d.__at[__slot] =
        static_cast<_D>(__sum.__at[__slot] + __addend.__at[__slot]);
  });
}

} // namespace __scythe::__matrix

#endif // __SCYTHE_SYCL_DETAIL_MATRIX_TILE_HPP
