//===- group_entries.hpp - Commands as the runtime takes them ---*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_GROUP_ENTRIES_HPP
#define __SCYTHE_SYCL_DETAIL_GROUP_ENTRIES_HPP

#include <sycl/accessor.hpp>
#include <sycl/detail/backend_traits.hpp>
#include <sycl/ext/oneapi/device_global.hpp>
#include <sycl/local_accessor.hpp>

namespace __scythe {

inline __scythe_fill_entry __fill_entry(const __scythe_operand &__to,
                                        const void *__pattern,
                                        std::size_t __size, std::size_t __count,
                                        bool __is_memset = false) {
  return {__scythe_fill_entry::__describe(),
          __to,
          __pattern,
          __size,
          __count,
          __is_memset};
}

template <class _Accessor>
__scythe_operand __source_operand(const _Accessor &__of) {
  return {nullptr, false, &__of,
          __of.__box(sizeof(typename _Accessor::value_type))};
}

template <class _Accessor>
__scythe_operand __destination_operand(const _Accessor &__of) {
  static_assert(!std::is_const_v<typename _Accessor::value_type>,
                "the destination's accessor must be able to write");
  return __scythe::__source_operand(__of);
}

/// Rows of USM or host memory. Pitch and width count elements.
class __rows {
public:
  __rows(const void *__start, std::size_t __element_size, std::size_t __pitch,
         std::size_t __width, std::size_t __height)
      : __start_(__start), __element_size_(__element_size),
        __whole_{__height, __pitch}, __range_{__height, __width} {}

  operator __scythe_operand() const {
    return {__start_,
            false,
            nullptr,
            {__element_size_, 2, __whole_, __range_, nullptr}};
  }

private:
  const void *__start_;
  std::size_t __element_size_, __whole_[2], __range_[2];
};

template <class _T>
using __innermost = std::remove_const_t<std::remove_all_extents_t<_T>>;

template <class _T, class _Properties>
using __device_global =
    sycl::ext::oneapi::experimental::device_global<_T, _Properties>;

template <class _T, class _Properties>
__scythe_operand __global_operand(const __device_global<_T, _Properties> &__of,
                                  std::size_t __bytes, std::size_t __offset) {
  if (__bytes > sizeof(_T) || __offset > sizeof(_T) - __bytes)
    __raise(sycl::errc::invalid, "a copy runs past the end of a device_global");
  return {reinterpret_cast<const char *>(__builtin_addressof(__of)) + __offset,
          !__of.__is_compiled_in()};
}

/// Saturates, so that an impossible size stays impossible.
template <class _T> std::size_t __bytes_of(std::size_t __count) {
  return __count > ~std::size_t() / sizeof(_T) ? ~std::size_t()
                                               : __count * sizeof(_T);
}

template <class _T>
__scythe_argument_entry __describe_argument(int __index, const _T &__value) {
  using _Entry = __scythe_argument_entry;
  _Entry __result{_Entry::__describe(),         __index,    _Entry::__bytes,
                  __builtin_addressof(__value), sizeof(_T), 0};
  if constexpr (std::is_base_of_v<__accessor_core, _T>) {
    __result.__as = _Entry::__accessor;
  } else if constexpr (std::is_base_of_v<__local_core, _T>) {
    __result.__as = _Entry::__local_accessor;
    __result.__local_bytes = __value.byte_size();
  } else {
    static_assert(std::is_trivially_copyable_v<_T>,
                  "a kernel's argument must be trivially copyable");
    if (std::is_pointer_v<_T> && !std::is_same_v<_T, _cl_mem *> &&
        !std::is_same_v<_T, _cl_sampler *>)
      __result.__as = _Entry::__pointer;
  }
  return __result;
}

template <class _T>
__scythe_argument_entry __describe_argument(
    int __index,
    const sycl::ext::oneapi::experimental::dynamic_parameter<_T> &__value) {
  using _Entry = __scythe_argument_entry;
  return {_Entry::__describe(),   __index, _Entry::__dynamic,
          __value.__impl.__get(), 0,       0};
}

template <class _T, int _Dims>
__scythe_argument_entry __describe_argument(
    int __index,
    const sycl::ext::oneapi::experimental::dynamic_local_accessor<_T, _Dims>
        &__value) {
  using _Entry = __scythe_argument_entry;
  return {_Entry::__describe(),  __index, _Entry::__dynamic,
          __value.__parameter(), 0,       0};
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_GROUP_ENTRIES_HPP
