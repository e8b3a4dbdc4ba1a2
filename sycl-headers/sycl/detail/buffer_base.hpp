//===- buffer_base.hpp - A buffer without its types -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_BUFFER_BASE_HPP
#define __SCYTHE_SYCL_DETAIL_BUFFER_BASE_HPP

#include <memory>
#include <sycl/detail/callback.hpp>
#include <sycl/id.hpp>
#include <sycl/property_list.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T> class buffer_allocator;
template <class _T, int _Dims = 1,
          class = buffer_allocator<std::remove_const_t<_T>>>
class buffer;

__SCYTHE_END_SYCL

namespace __scythe {

class __buffer_base : public __with_properties<__buffer_base> {
public:
  bool is_sub_buffer() const {
    return __query<bool>(__impl.__get(), "buffer::is_sub_buffer");
  }
  void set_write_back(bool __is_wanted = true) {
    __check(__scythe_buffer_set_write_back(__impl.__get(), __is_wanted));
  }

  std::size_t __hash() const noexcept {
    return reinterpret_cast<std::size_t>(__impl.__get());
  }

  __handle __impl;

protected:
  void __view(const __buffer_base &__of, const __scythe_window &__box) {
    __check(__scythe_buffer_view(__of.__impl.__get(), &__box, __impl.__out()));
  }
  void __set_final_data(const __scythe_callback &__writer) {
    __check(__scythe_buffer_set_final_data(__impl.__get(), &__writer));
  }
};

/// What accessors take. Their constructors need not be templates, since a
/// buffer of T is also a buffer of const T.
template <class _T, int _Dims>
struct __buffer_of : __buffer_of<const _T, _Dims> {};
template <class _T, int _Dims>
struct __buffer_of<const _T, _Dims> : __buffer_base {
  sycl::range<_Dims> __range;
};

} // namespace __scythe

#endif // __SCYTHE_SYCL_DETAIL_BUFFER_BASE_HPP
