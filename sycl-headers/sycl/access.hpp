//===- access.hpp - How memory is accessed ----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The enumerations and tags that describe an access, and the declarations of
/// the classes that take them.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_ACCESS_HPP
#define __SCYTHE_SYCL_ACCESS_HPP

#include <cstddef>
#include <sycl/detail/namespace.hpp>
#include <type_traits>

__SCYTHE_BEGIN_SYCL

enum class access_mode {
  read,
  write,
  read_write,
  discard_write,
  discard_read_write,
  atomic
};

enum class target {
  device,
  host_task,
  constant_buffer,
  local,
  host_buffer,
  image,
  host_image,
  image_array,
  global_buffer = device
};

namespace access {
using mode = access_mode;
using sycl::target;

enum class placeholder { false_t, true_t };
enum class fence_space { local_space, global_space, global_and_local };
enum class decorated { no, yes, legacy };
enum class address_space {
  global_space,
  local_space,
  constant_space,
  private_space,
  generic_space,
  ext_intel_global_device_space = global_space,
  ext_intel_global_host_space = global_space
};
} // namespace access

template <access_mode> struct mode_tag_t {
  explicit mode_tag_t() = default;
};
template <access_mode, target> struct mode_target_tag_t {
  explicit mode_target_tag_t() = default;
};

inline constexpr mode_tag_t<access_mode::read> read_only{};
inline constexpr mode_tag_t<access_mode::write> write_only{};
inline constexpr mode_tag_t<access_mode::read_write> read_write{};
inline constexpr mode_target_tag_t<access_mode::read, target::host_task>
    read_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::write, target::host_task>
    write_only_host_task{};
inline constexpr mode_target_tag_t<access_mode::read_write, target::host_task>
    read_write_host_task{};
inline constexpr mode_target_tag_t<access_mode::read, target::constant_buffer>
    read_constant{};

template <class _T, int _Dims = 1,
          access_mode =
              std::is_const_v<_T> ? access_mode::read : access_mode::read_write,
          target = target::device,
          access::placeholder = access::placeholder::false_t>
class accessor;
template <class _T, int _Dims = 1> class local_accessor;

template <class _T, access::address_space,
          access::decorated = access::decorated::legacy>
class multi_ptr;
template <class _T, access::address_space = access::address_space::global_space>
class atomic;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_ACCESS_HPP
