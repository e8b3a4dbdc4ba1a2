//===- specialization_id.hpp - Specialization constants ---------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A kernel that takes a kernel_handler gets a table of the values that were
/// set, in device memory, until the runtime has had them compiled in.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_SPECIALIZATION_ID_HPP
#define __SCYTHE_SYCL_SPECIALIZATION_ID_HPP

#include <sycl/detail/buffer_view.hpp>
#include <sycl/detail/device_builtins.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T> class specialization_id {
public:
  using value_type = _T;

  template <class... _Args,
            __scythe::__require<std::is_constructible_v<_T, _Args...>> = 0>
  explicit constexpr specialization_id(_Args &&...__args)
      : __default(static_cast<_Args &&>(__args)...) {}
  specialization_id(const specialization_id &) = delete;
  specialization_id(specialization_id &&) = delete;
  specialization_id &operator=(const specialization_id &) = delete;
  specialization_id &operator=(specialization_id &&) = delete;

  _T __default;
};

__SCYTHE_END_SYCL

namespace __scythe {

template <auto &_Id>
using __constant_type =
    typename std::remove_reference_t<decltype(_Id)>::value_type;

/// Gives a constant a nonzero key that is the same for host and device.
template <auto &_Id>
struct __attribute__((__visibility__("hidden"))) __constant_named {
#ifdef __SCYTHE__
  // The compiler replaces both results.
  __SCYTHE_MARK("constant") static unsigned long __key() { return 0; }
  __SCYTHE_MARK("constant_in_kernel") static unsigned long __key_in_kernel() {
    return 0;
  }
#else
  static unsigned long __key() {
    const __scythe_symbol_name __name{__this_module,
                                      typeid(__constant_named).name()};
    return __query<unsigned long>(nullptr, "program::constant_key", &__name);
  }
  static unsigned long __key_in_kernel() { return __key(); }
#endif
};

template <auto &_Id>
__scythe_constant_entry __constant_entry(const __constant_type<_Id> &__value) {
  return {__scythe_constant_entry::__describe(), __constant_named<_Id>::__key(),
          __builtin_addressof(__value), sizeof(__value)};
}

/// Finds a value in a table of words. An entry is a key, a count and that many
/// words of value; a key of zero ends the table.
inline const void *__find_constant(const void *__table, unsigned long __key) {
  const auto *__entry = static_cast<const unsigned long *>(__table);
  for (; __entry && __entry[0]; __entry += 2 + __entry[1])
    if (__entry[0] == __key)
      return __entry + 2;
  return nullptr;
}

template <auto &_Id>
__constant_type<_Id>
__constant_value(const void *__table,
                 unsigned long __key = __constant_named<_Id>::__key()) {
  __constant_type<_Id> __value = _Id.__default;
#ifdef __SYCL_DEVICE_ONLY__
  if (__scythe_has_constants()) {
    if (__scythe_is_constant_set(__key))
      __builtin_memcpy(static_cast<void *>(&__value), __scythe_constant(__key),
                       sizeof(__value));
    return __value;
  }
#endif
  if (const void *__set = __find_constant(__table, __key))
    __builtin_memcpy(static_cast<void *>(&__value),
                     __builtin_assume_aligned(__set, sizeof(long)),
                     sizeof(__value));
  return __value;
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

/// To the compiler, an accessor. The runtime points it at the table.
class __SCYTHE_MARK("accessor") kernel_handler {
public:
  template <auto &_Id>
  __scythe::__constant_type<_Id> get_specialization_constant() const {
    return __scythe::__constant_value<_Id>(
        __core_.__data, __scythe::__constant_named<_Id>::__key_in_kernel());
  }

private:
  __scythe_accessor __core_{nullptr, 0, __scythe_accessor::__constants};
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_SPECIALIZATION_ID_HPP
