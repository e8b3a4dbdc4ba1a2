//===- device_builtins.hpp - What every target provides ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The functions that each code generator lowers. Dimension 0 is the fastest,
/// and a dimension argument may be a run-time value from 0 to 2. Beside these,
/// device code may call the float and double functions of C99 math.h, the
/// __scoped_atomic builtins, printf with a literal format, memcpy, memmove and
/// memset.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_DEVICE_BUILTINS_HPP
#define __SCYTHE_SYCL_DETAIL_DEVICE_BUILTINS_HPP

#include <scythe/optional_instructions.h>

#ifdef __SYCL_DEVICE_ONLY__
#define __SCYTHE_QUERY(declaration)                                            \
  extern "C" __attribute__((__const__)) declaration noexcept;
#define __SCYTHE_COLLECTIVE(declaration)                                       \
  extern "C" __attribute__((__convergent__)) declaration noexcept;
#else
// Functions written for kernels are compiled for the host too, but never run.
#define __SCYTHE_QUERY(declaration)                                            \
  static inline declaration noexcept { __builtin_trap(); }
#define __SCYTHE_COLLECTIVE(declaration) __SCYTHE_QUERY(declaration)
#endif

// A kernel over a plain range may use only the first three. Its target keeps
// work-items past the end of the range from running.

/// Includes the global offset.
__SCYTHE_QUERY(unsigned long __scythe_global_id(int))
__SCYTHE_QUERY(unsigned long __scythe_global_size(int))
__SCYTHE_QUERY(unsigned long __scythe_global_offset(int))
__SCYTHE_QUERY(unsigned long __scythe_local_id(int))
__SCYTHE_QUERY(unsigned long __scythe_local_size(int))
__SCYTHE_QUERY(unsigned long __scythe_group_id(int))
__SCYTHE_QUERY(unsigned long __scythe_group_count(int))

/// Sub-groups are runs of this many work-items in the order of their linear
/// local ids. Only the last of a work-group may be shorter.
__SCYTHE_QUERY(unsigned __scythe_sub_group_max_size())
__SCYTHE_QUERY(unsigned __scythe_sub_group_id())
__SCYTHE_QUERY(unsigned __scythe_sub_group_local_id())

/// The block that holds a launch's local accessors, aligned to 128 bytes.
__SCYTHE_QUERY(void *__scythe_local_memory())
/// Where a pointer leads. If to neither, it is null or leads to global memory.
__SCYTHE_QUERY(bool __scythe_is_local(const volatile void *))
__SCYTHE_QUERY(bool __scythe_is_private(const volatile void *))
/// Local memory of a constant size and alignment: one allocation for each call
/// that is left once everything has been inlined into the kernel.
__SCYTHE_COLLECTIVE(void *__scythe_static_local_memory(unsigned long,
                                                       unsigned long))
/// Ends the use of such memory: a barrier, if one is needed to keep the next
/// use of the same allocation from starting.
__SCYTHE_COLLECTIVE(void __scythe_release_local_memory(void *))

/// Both barriers also order all memory accesses within their group.
__SCYTHE_COLLECTIVE(void __scythe_work_group_barrier())
__SCYTHE_COLLECTIVE(void __scythe_sub_group_barrier())
/// Stands before shuffles and ballots that must order memory too. It is a
/// sub-group barrier on the targets where they do not.
__SCYTHE_COLLECTIVE(void __scythe_sub_group_order())
/// The first argument of the lane named by the second. A lane that is out of
/// range gives an unspecified value.
__SCYTHE_COLLECTIVE(unsigned __scythe_sub_group_shuffle32(unsigned, unsigned))
__SCYTHE_COLLECTIVE(unsigned long __scythe_sub_group_shuffle64(unsigned long,
                                                               unsigned))
/// Bit N is the argument of lane N.
__SCYTHE_COLLECTIVE(unsigned long __scythe_sub_group_ballot(bool))

/// Whether this form of the kernel may use some instructions. A branch must
/// test the result directly.
__SCYTHE_QUERY(bool __scythe_has_instructions(__scythe::__instructions))
/// The instruction of a sub-group or a work-group, on the bits of a number with
/// so many bytes. It orders no memory. All but the bits are constants.
__SCYTHE_COLLECTIVE(unsigned long __scythe_group_combine(
    unsigned long, unsigned, __scythe::__number_kind, __scythe::__instructions,
    __scythe::__group_result, __scythe::__group_operator))

/// Whether specialization constants have been compiled in. If so, the other two
/// tell whether a value was set for a key, and where it is.
__SCYTHE_QUERY(bool __scythe_has_constants())
__SCYTHE_QUERY(bool __scythe_is_constant_set(unsigned long))
__SCYTHE_QUERY(const void *__scythe_constant(unsigned long))
// A hierarchical kernel runs either with real work-items, or with one for each
// group. Calls of these are inlined, and the compiler then picks the form.

/// False in any other kernel.
__SCYTHE_COLLECTIVE(bool __scythe_has_work_items())
/// The size of a group in one dimension, given the size that the user passed.
__SCYTHE_COLLECTIVE(unsigned long __scythe_hierarchical_size(int,
                                                             unsigned long))
/// These stand around the whole body of a function that every work-item runs.
/// The argument says that the function leans on the size of the group.
__SCYTHE_COLLECTIVE(void __scythe_enter_work_items(bool))
__SCYTHE_COLLECTIVE(void __scythe_leave_work_items())
/// The caller's element of an array, given its index and the constant size and
/// alignment of an element. A real work-item gets a variable of its own.
__SCYTHE_COLLECTIVE(void *__scythe_private_element(void *, unsigned long,
                                                   unsigned long,
                                                   unsigned long))

/// Within 2 ulp.
__SCYTHE_QUERY(float __scythe_rsqrtf(float))
__SCYTHE_QUERY(double __scythe_rsqrt(double))
/// As fast as the target can make them, for sycl::native.
__SCYTHE_QUERY(float __scythe_native_exp2f(float))
__SCYTHE_QUERY(float __scythe_native_log2f(float))
__SCYTHE_QUERY(float __scythe_native_sinf(float))
__SCYTHE_QUERY(float __scythe_native_cosf(float))
__SCYTHE_QUERY(float __scythe_native_sqrtf(float))
__SCYTHE_QUERY(float __scythe_native_dividef(float, float))

#ifdef __SYCL_DEVICE_ONLY__
/// Fails the kernel. The text is a literal, in which "{0}" and "{1}" stand for
/// the two values. The compiler turns a throw into the first form.
extern "C" [[noreturn]] void __scythe_fault(const char *) noexcept;
extern "C" [[noreturn]] void __scythe_fault_with(const char *, unsigned long,
                                                 unsigned long) noexcept;
#endif

#undef __SCYTHE_QUERY
#undef __SCYTHE_COLLECTIVE

#endif // __SCYTHE_SYCL_DETAIL_DEVICE_BUILTINS_HPP
