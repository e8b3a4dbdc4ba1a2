//===- local_accessor.hpp - Memory that a work-group shares -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_LOCAL_ACCESSOR_HPP
#define __SCYTHE_SYCL_LOCAL_ACCESSOR_HPP

#include <sycl/detail/accessor_elements.hpp>
#include <sycl/detail/kernel_entry.hpp>
#include <sycl/property_list.hpp>

namespace __scythe {

struct __local_core : __scythe_local_accessor {
  static constexpr std::size_t __least_alignment = 16;

  void *__first() const {
    // The mask changes nothing, but lets the compiler use wide loads.
    return static_cast<char *>(__scythe_local_memory()) +
           (__offset & -__least_alignment);
  }
  std::size_t __hash() const noexcept { return __identity; }
  template <class _Property> bool has_property() const noexcept {
    return false;
  }
  template <class _Property> _Property get_property() const {
    return sycl::property_list().get_property<_Property>();
  }
};

template <int _Dims> class __local_view : public __local_core {
public:
  static constexpr bool __is_whole = true;

  sycl::range<_Dims> get_range() const { return __range_; }
  std::size_t size() const noexcept { return __range_.size(); }
  const sycl::range<_Dims> &__whole() const { return __range_; }
  void __leave_unplaced(const sycl::range<_Dims> &__range) {
    __range_ = __range;
    __identity = __unplaced;
  }

protected:
  template <class _T>
  void __allocate(sycl::handler &__cgh, const sycl::range<_Dims> &__range) {
    __range_ = __range;
    const __scythe_window __box{sizeof(_T), _Dims, __range.__at, __range.__at,
                                nullptr};
    __check(
        __scythe_group_reserve(__group_of(__cgh), &__box, alignof(_T), this));
  }

private:
  sycl::range<_Dims> __range_;
};

template <class _T, int _Dims, class _Reference = _T &>
class __local_elements
    : public __elements<_T, _Dims, __local_view<__view_dims<_Dims>>,
                        _Reference> {
public:
  template <sycl::access::decorated _Kind>
  using accessor_ptr = sycl::local_ptr<_T, _Kind>;

  template <sycl::access::decorated _Kind>
  accessor_ptr<_Kind> get_multi_ptr() const noexcept {
    return accessor_ptr<_Kind>(static_cast<_T *>(this->__first()));
  }
  sycl::local_ptr<_T> get_pointer() const noexcept {
    return static_cast<_T *>(this->__first());
  }
};

} // namespace __scythe

#define __SCYTHE_LOCAL_CONSTRUCTORS(name)                                      \
  name() = default;                                                            \
  template <int _N = _Dims, __scythe::__require<_N == 0> = 0>                  \
  name(handler &__cgh, const property_list & = {}) {                           \
    this->template __allocate<_T>(__cgh, 1);                                   \
  }                                                                            \
  name(range<__scythe::__view_dims<_Dims>> __range, handler &__cgh,            \
       const property_list & = {}) {                                           \
    static_assert(_Dims > 0, "a zero-dimensional accessor takes no range");    \
    this->template __allocate<_T>(__cgh, __range);                             \
  }

__SCYTHE_BEGIN_SYCL

template <class _T, int _Dims>
class __SCYTHE_MARK("local_accessor") local_accessor
    : public __scythe::__local_elements<_T, _Dims> {
public:
  __SCYTHE_LOCAL_CONSTRUCTORS(local_accessor)
  template <class _U, __scythe::__require<std::is_same_v<const _U, _T>> = 0>
  local_accessor(const local_accessor<_U, _Dims> &__other) {
    using __view = __scythe::__local_view<__scythe::__view_dims<_Dims>>;
    static_cast<__view &>(*this) = __other;
  }
  __SCYTHE_ACCESSOR_MEMBERS(local_accessor)
};

/// The spelling of SYCL 1.2.1.
template <class _T, int _Dims, access_mode _Mode,
          access::placeholder _Placeholder>
class __SCYTHE_MARK("local_accessor")
    accessor<_T, _Dims, _Mode, target::local, _Placeholder>
    : public __scythe::__local_elements<
          _T, _Dims,
          __scythe::__element_reference<_T, _Mode,
                                        access::address_space::local_space>> {
public:
  __SCYTHE_LOCAL_CONSTRUCTORS(accessor)
  __SCYTHE_ACCESSOR_MEMBERS(accessor)
};

__SCYTHE_END_SYCL

#undef __SCYTHE_LOCAL_CONSTRUCTORS

template <class _T, int _Dims>
struct std::hash<sycl::local_accessor<_T, _Dims>> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_LOCAL_ACCESSOR_HPP
