//===- matrix_wmma.hpp - NVIDIA's tensor cores ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// PTX does not say which elements of a fragment a lane holds, and it differs
/// between chips. Code that must know loads a matrix of row and column numbers.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_MATRIX_WMMA_HPP
#define __SCYTHE_SYCL_DETAIL_MATRIX_WMMA_HPP

#include <sycl/detail/matrix_tile.hpp>

namespace __scythe::__matrix {

/// The instructions that load and store a fragment, if the chip has them.
template <class _T, use _Use, unsigned _Rows, unsigned _Columns>
struct __wmma {};

template <class _T> struct alignas(32) __numbers {
  static constexpr unsigned __side = 32;
  _T __major[__side * __side] = {}, __minor[__side * __side] = {};
  constexpr __numbers() {
    for (unsigned __i = 0; __i < __side * __side; ++__i) {
      __major[__i] = static_cast<_T>(__i / __side);
      __minor[__i] = static_cast<_T>(__i % __side);
    }
  }
};
template <class _T> inline constexpr __numbers<_T> __numbers_of;

inline bool __in_all_lanes(bool __holds) {
  return __scythe_sub_group_ballot(!__holds) == 0;
}

/// The spread of the tensor cores.
template <class _Element, use _Use, unsigned _Rows, unsigned _Columns,
          layout _Layout>
struct __fragment {
  using __access = __wmma<_Element, _Use, _Rows, _Columns>;
  using __value = __stored<_Element>;
  using __word = typename __access::__word;
  using __plain = __by_columns<_Rows, _Columns>;
  static constexpr bool __is_plain = false;
  /// Factors of half come in eight registers, whatever their shape.
  static constexpr unsigned __distinct = _Rows * _Columns / 32;
  static constexpr unsigned __slots =
      std::is_same_v<_Element, sycl::half> && _Use != use::accumulator
          ? 16
          : __distinct;
  static constexpr bool __repeats = __slots > __distinct;

  /// The elements as the builtins take them.
  struct __registers {
    __registers() = default;
    explicit __registers(const __value *__from) {
      __builtin_memcpy(__at, __from, sizeof(__at));
    }
    void __copy_to(void *__to) const {
      __builtin_memcpy(__to, __at, sizeof(__at));
    }
    __word __at[__slots * sizeof(__value) / sizeof(__word)];
  };

  template <class _Visit> static void __for_each(_Visit __visit) {
#pragma unroll
    for (unsigned __slot = 0; __slot < __slots; ++__slot)
      __visit(__slot, true);
  }

  static void __load(__value *__to, const __value *__from, std::size_t __stride,
                     layout __order) {
    __registers __loaded;
    const auto *__start = reinterpret_cast<const __word *>(__from);
    if ((_Layout == layout::dynamic ? __order : _Layout) == layout::col_major)
      __access::template __load<1>(__loaded.__at, __start, __stride);
    else
      __access::template __load<0>(__loaded.__at, __start, __stride);
    __loaded.__copy_to(__to);
  }
  static void __store(const __value *__from, __value *__to,
                      std::size_t __stride, layout __order) {
    __registers __held(__from);
    auto *__start = reinterpret_cast<__word *>(__to);
    if (__order == layout::col_major)
      __access::template __store<1>(__start, __held.__at, __stride);
    else
      __access::template __store<0>(__start, __held.__at, __stride);
  }

  /// Where in the matrix this lane's elements lie.
  struct __places {
    __places() {
      const __numbers<__value> &__table = __numbers_of<__value>;
      __value __major[__slots], __minor[__slots];
      __load(__major, __table.__major, __table.__side, layout::row_major);
      __load(__minor, __table.__minor, __table.__side, layout::row_major);
      constexpr bool __turned = _Layout == layout::col_major;
      __for_each([&](unsigned __slot, bool) {
        __row[__slot] =
            static_cast<int>((__turned ? __minor : __major)[__slot]);
        __column[__slot] =
            static_cast<int>((__turned ? __major : __minor)[__slot]);
      });
    }
    unsigned __index(unsigned __slot) const {
      return __row[__slot] * _Columns + __column[__slot];
    }
    unsigned __row[__slots], __column[__slots];
  };

  /// Whether each slot has the place of slot i % \p _Period of \p _Other.
  template <class _Other, unsigned _Period> static bool __lines_up_with() {
    const __places __ours;
    const typename _Other::__places __theirs;
    bool __agree = true;
    __for_each([&](unsigned __slot, bool) {
      __agree &= __ours.__index(__slot) == __theirs.__index(__slot % _Period);
    });
    return __in_all_lanes(__agree);
  }
  /// If so, the first slots of the lanes hold each element once.
  static bool __repeats_in_each_lane() {
    return __lines_up_with<__fragment, __distinct>();
  }
};

template <class _T, use _Use, unsigned _Rows, unsigned _Columns, layout _Layout>
struct __spread_of<
    _T, _Use, _Rows, _Columns, _Layout,
    std::enable_if_t<_Layout != layout::ext_intel_packed &&
                     sizeof(
                         typename __wmma<_T, _Use, _Rows, _Columns>::__word)>> {
  using type = __fragment<_T, _Use, _Rows, _Columns, _Layout>;
};

template <class _Instruction, int _Layouts, class _D, class _SpreadD,
          class... _Ts, class... _Spreads>
void __run(__tile<_D, _SpreadD> &__d,
           const __tile<_Ts, _Spreads> &...__operands) {
  typename _SpreadD::__registers __result;
  _Instruction::template __run<_Layouts>(
      __result.__at, typename _Spreads::__registers(__operands.__at).__at...);
  __result.__copy_to(__d.__at);
}

// A fragment has at most 32 columns, so a lane holds one of them by columns.
template <class _T, class _To, class _From>
void __exchange(__tile<_T, _To> &__to, const __tile<_T, _From> &__from) {
  if constexpr (_From::__is_plain) {
    const typename _To::__places __wanted;
    // Only this copy is indexed, and so goes to the stack.
    const __tile<_T, _From> __column = __from;
#pragma nounroll
    for (unsigned __row = 0; __row < _From::__rows; ++__row)
      _To::__for_each([&](unsigned __slot, bool) {
        const _T __offered = __scythe::__shuffle(__column.__at[__row],
                                                 __wanted.__column[__slot]);
        if (__row == 0 || __wanted.__row[__slot] == __row)
          __to.__at[__slot] = __offered;
      });
  } else if constexpr (_To::__is_plain) {
    const typename _From::__places __held;
    __tile<_T, _To> __column = {};
#pragma nounroll
    for (unsigned __source = 0; __source < 32; ++__source)
      _From::__for_each([&](unsigned __slot, bool) {
        const _T __offered = __scythe::__shuffle(__from.__at[__slot], __source);
        const unsigned __index =
            __scythe::__shuffle(__held.__index(__slot), __source);
        if (__index % _To::__columns == __lane())
          __column.__at[__index / _To::__columns] = __offered;
      });
    __to = __column;
  } else if (_To::template __lines_up_with<_From, _From::__slots>()) {
    _To::__for_each([&](unsigned __slot, bool) {
      __to.__at[__slot] = __from.__at[__slot % _From::__slots];
    });
  } else {
    __tile<_T, typename _To::__plain> __between;
    __matrix::__exchange(__between, __from);
    __matrix::__exchange(__to, __between);
  }
}

#define __SCYTHE_LOAD(word, builtin)                                           \
  using __word = word;                                                         \
  template <int _ByColumns>                                                    \
  static void __load(word *__to, const word *__from, unsigned __stride) {      \
    builtin(__to, __from, __stride, _ByColumns);                               \
  }
#define __SCYTHE_FACTORS(type, word, m, n, k, load_a, load_b)                  \
  template <> struct __wmma<type, use::a, m, k> {                              \
    __SCYTHE_LOAD(word, load_a)                                                \
  };                                                                           \
  template <> struct __wmma<type, use::b, k, n> {                              \
    __SCYTHE_LOAD(word, load_b)                                                \
  };
#define __SCYTHE_ACCUMULATOR(type, word, m, n, load, store)                    \
  template <> struct __wmma<type, use::accumulator, m, n> {                    \
    __SCYTHE_LOAD(word, load)                                                  \
    template <int _ByColumns>                                                  \
    static void __store(word *__to, word *__from, unsigned __stride) {         \
      store(__to, __from, __stride, _ByColumns);                               \
    }                                                                          \
  };
#define __SCYTHE_INSTRUCTION(type, c, d, m, n, k, builtin)                     \
  template <> struct __instruction<type, type, c, d, m, n, k> {                \
    static constexpr bool __exists = true;                                     \
    template <int _Layouts, class _D, class _F, class _C>                      \
    static void __run(_D *__d, _F *__a, _F *__b, _C *__c) {                    \
      builtin(__d, __a, __b, __c, _Layouts, /*saturates=*/0);                  \
    }                                                                          \
  };
#define __SCYTHE_EACH_SHAPE(define)                                            \
  define(16, 16, m16n16k16) define(8, 32, m8n32k16) define(32, 8, m32n8k16)

// clang-format off
#if __SYCL_CUDA_ARCH__ >= 700
#define __SCYTHE_HALF(m, n, shape)                                             \
  __SCYTHE_FACTORS(sycl::half, int, m, n, 16,                                  \
                   __hmma_##shape##_ld_a, __hmma_##shape##_ld_b)               \
  __SCYTHE_ACCUMULATOR(sycl::half, int, m, n,                                  \
                       __hmma_##shape##_ld_c_f16, __hmma_##shape##_st_c_f16)   \
  __SCYTHE_ACCUMULATOR(float, float, m, n,                                     \
                       __hmma_##shape##_ld_c_f32, __hmma_##shape##_st_c_f32)   \
  __SCYTHE_INSTRUCTION(sycl::half, sycl::half, sycl::half, m, n, 16,           \
                       __hmma_##shape##_mma_f16f16)                            \
  __SCYTHE_INSTRUCTION(sycl::half, sycl::half, float, m, n, 16,                \
                       __hmma_##shape##_mma_f32f16)                            \
  __SCYTHE_INSTRUCTION(sycl::half, float, sycl::half, m, n, 16,                \
                       __hmma_##shape##_mma_f16f32)                            \
  __SCYTHE_INSTRUCTION(sycl::half, float, float, m, n, 16,                     \
                       __hmma_##shape##_mma_f32f32)
__SCYTHE_EACH_SHAPE(__SCYTHE_HALF)
#undef __SCYTHE_HALF
#endif

#if __SYCL_CUDA_ARCH__ >= 720
#define __SCYTHE_BYTES(m, n, shape)                                            \
  __SCYTHE_FACTORS(std::int8_t, int, m, n, 16,                                 \
                   __imma_##shape##_ld_a_s8, __imma_##shape##_ld_b_s8)         \
  __SCYTHE_FACTORS(std::uint8_t, int, m, n, 16,                                \
                   __imma_##shape##_ld_a_u8, __imma_##shape##_ld_b_u8)         \
  __SCYTHE_ACCUMULATOR(int, int, m, n,                                         \
                       __imma_##shape##_ld_c, __imma_##shape##_st_c_i32)       \
  __SCYTHE_INSTRUCTION(std::int8_t, int, int, m, n, 16,                        \
                       __imma_##shape##_mma_s8)                                \
  __SCYTHE_INSTRUCTION(std::uint8_t, int, int, m, n, 16,                       \
                       __imma_##shape##_mma_u8)
__SCYTHE_EACH_SHAPE(__SCYTHE_BYTES)
#undef __SCYTHE_BYTES
#endif

#if __SYCL_CUDA_ARCH__ >= 800
#define __SCYTHE_BFLOAT(m, n, shape)                                           \
  __SCYTHE_FACTORS(sycl::ext::oneapi::bfloat16, int, m, n, 16,                 \
                   __mma_bf16_##shape##_ld_a, __mma_bf16_##shape##_ld_b)       \
  __SCYTHE_INSTRUCTION(sycl::ext::oneapi::bfloat16, float, float, m, n, 16,    \
                       __mma_bf16_##shape##_mma_f32)
__SCYTHE_EACH_SHAPE(__SCYTHE_BFLOAT)
#undef __SCYTHE_BFLOAT
// Its accumulator is laid out as that of m16n16k16 is.
__SCYTHE_FACTORS(tf32, int, 16, 16, 8,
                 __mma_tf32_m16n16k8_ld_a, __mma_tf32_m16n16k8_ld_b)
__SCYTHE_INSTRUCTION(tf32, float, float, 16, 16, 8, __mma_tf32_m16n16k8_mma_f32)
__SCYTHE_FACTORS(double, double, 8, 8, 4,
                 __dmma_m8n8k4_ld_a, __dmma_m8n8k4_ld_b)
__SCYTHE_ACCUMULATOR(double, double, 8, 8,
                     __dmma_m8n8k4_ld_c, __dmma_m8n8k4_st_c_f64)
__SCYTHE_INSTRUCTION(double, double, double, 8, 8, 4, __dmma_m8n8k4_mma_f64)
#endif
// clang-format on

#undef __SCYTHE_EACH_SHAPE
#undef __SCYTHE_INSTRUCTION
#undef __SCYTHE_ACCUMULATOR
#undef __SCYTHE_FACTORS
#undef __SCYTHE_LOAD

} // namespace __scythe::__matrix

#endif // __SCYTHE_SYCL_DETAIL_MATRIX_WMMA_HPP
