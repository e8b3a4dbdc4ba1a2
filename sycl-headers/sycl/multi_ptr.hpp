//===- multi_ptr.hpp - A pointer with an address space ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// The address space is part of the type only. The pointer inside is generic,
/// and the optimiser infers where it points, so decorated and plain pointers
/// are the same type.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_MULTI_PTR_HPP
#define __SCYTHE_SYCL_MULTI_PTR_HPP

#include <iterator>
#include <sycl/access.hpp>
#include <sycl/detail/device_builtins.hpp>
#include <sycl/detail/index_array.hpp>

__SCYTHE_BEGIN_SYCL

template <class _T> struct remove_decoration {
  using type = _T;
};
template <class _T> using remove_decoration_t = _T;

template <class _T, access::address_space _Space, access::decorated _Kind>
class multi_ptr {
  using __space = access::address_space;
  static constexpr bool __is_legacy = _Kind == access::decorated::legacy;
  static constexpr bool __is_generic = _Space == __space::generic_space;

  /// Only const and void may be added implicitly.
  template <class _From>
  static constexpr bool __accepts =
      std::is_convertible_v<_From *, _T *> &&
      (std::is_void_v<_T> ||
       std::is_same_v<std::remove_cv_t<_From>, std::remove_cv_t<_T>>);
  static constexpr bool __covers(__space __other) {
    return __is_generic || _Space == __other;
  }
  static constexpr __space __space_of(target __target) {
    return __target == target::local             ? __space::local_space
           : __target == target::constant_buffer ? __space::constant_space
                                                 : __space::global_space;
  }

public:
  static constexpr bool is_decorated = _Kind == access::decorated::yes;
  static constexpr access::address_space address_space = _Space;

  using value_type = _T;
  using pointer = _T *;
  using reference = std::add_lvalue_reference_t<_T>;
  using iterator_category = std::random_access_iterator_tag;
  using difference_type = std::ptrdiff_t;
  // SYCL 1.2.1
  using element_type = _T;
  using pointer_t = _T *;
  using const_pointer_t = const _T *;
  using reference_t = reference;
  using const_reference_t = std::add_lvalue_reference_t<const _T>;

  constexpr multi_ptr() = default;
  constexpr multi_ptr(std::nullptr_t) {}
  template <bool _Legacy = __is_legacy, __scythe::__require<_Legacy> = 0>
  constexpr multi_ptr(_T *__pointer) : __pointer_(__pointer) {}
  template <bool _Legacy = __is_legacy, __scythe::__require<!_Legacy> = 0>
  constexpr explicit multi_ptr(_T *__pointer) : __pointer_(__pointer) {}

  template <class _U, access::decorated _OtherKind,
            __scythe::__require<__accepts<_U>> = 0>
  constexpr multi_ptr(const multi_ptr<_U, _Space, _OtherKind> &__other)
      : __pointer_(__other.get()) {}
  /// From void, or between the generic address space and another.
  template <
      class _U, __space _OtherSpace, access::decorated _OtherKind,
      __scythe::__require<
          _OtherSpace == _Space
              ? !__accepts<_U> && std::is_void_v<_U>
              : __accepts<_U> && (__is_generic ||
                                  _OtherSpace == __space::generic_space)> = 0>
  constexpr explicit multi_ptr(
      const multi_ptr<_U, _OtherSpace, _OtherKind> &__other)
      : __pointer_(static_cast<_T *>(__other.get())) {}

  template <class _U, int _Dims, access_mode _Mode, target _Target,
            access::placeholder _Placeholder,
            __scythe::__require<__accepts<std::remove_const_t<_U>> &&
                                __covers(__space_of(_Target))> = 0>
  multi_ptr(const accessor<_U, _Dims, _Mode, _Target, _Placeholder> &__accessor)
      : __pointer_(const_cast<std::remove_const_t<_U> *>(
            static_cast<const _U *>(__accessor.get_pointer()))) {}
  template <
      class _U, int _Dims,
      __scythe::__require<__accepts<_U> && __covers(__space::local_space)> = 0>
  multi_ptr(const local_accessor<_U, _Dims> &__accessor)
      : __pointer_(static_cast<_U *>(__accessor.get_pointer())) {}

  template <__space _OtherSpace, access::decorated _OtherKind,
            __scythe::__require<__is_generic && _OtherSpace != _Space> = 0>
  multi_ptr &operator=(const multi_ptr<_T, _OtherSpace, _OtherKind> &__other) {
    __pointer_ = __other.get();
    return *this;
  }

  reference operator*() const { return *__pointer_; }
  pointer operator->() const { return __pointer_; }
  // Templates here and below beat the conversion to a plain pointer.
  template <class _Index> reference operator[](const _Index &__index) const {
    return __pointer_[__index];
  }

  constexpr pointer get() const { return __pointer_; }
  constexpr pointer get_raw() const { return __pointer_; }
  constexpr pointer get_decorated() const { return __pointer_; }
  constexpr operator pointer() const { return __pointer_; }

  /// A hint, which caches make unnecessary on every supported device.
  void prefetch(std::size_t) const {}

  friend multi_ptr &operator++(multi_ptr &__x) { return __x += 1; }
  friend multi_ptr &operator--(multi_ptr &__x) { return __x -= 1; }
  friend multi_ptr operator++(multi_ptr &__x, int) {
    return multi_ptr(__x.__pointer_++);
  }
  friend multi_ptr operator--(multi_ptr &__x, int) {
    return multi_ptr(__x.__pointer_--);
  }
  friend multi_ptr &operator+=(multi_ptr &__x, difference_type __count) {
    __x.__pointer_ += __count;
    return __x;
  }
  friend multi_ptr &operator-=(multi_ptr &__x, difference_type __count) {
    return __x += -__count;
  }
  template <
      class _Count,
      __scythe::__require<std::is_convertible_v<_Count, difference_type>> = 0>
  friend multi_ptr operator+(multi_ptr __x, const _Count &__count) {
    return __x += static_cast<difference_type>(__count);
  }
  template <
      class _Count,
      __scythe::__require<std::is_convertible_v<_Count, difference_type>> = 0>
  friend multi_ptr operator-(multi_ptr __x, const _Count &__count) {
    return __x -= static_cast<difference_type>(__count);
  }

#define __SCYTHE_COMPARE(op)                                                   \
  friend bool operator op(const multi_ptr &__x, std::nullptr_t) {              \
    return __x.__pointer_ op pointer();                                        \
  }                                                                            \
  friend bool operator op(std::nullptr_t, const multi_ptr &__y) {              \
    return pointer() op __y.__pointer_;                                        \
  }
  // Two multi_ptr objects compare through their conversions.
  __SCYTHE_COMPARE(<)
  __SCYTHE_COMPARE(>)
  __SCYTHE_COMPARE(<=)
  __SCYTHE_COMPARE(>=)
#undef __SCYTHE_COMPARE

private:
  _T *__pointer_ = nullptr;
};

template <class _T, int _Dims, access_mode _Mode, access::placeholder _Holder>
multi_ptr(accessor<_T, _Dims, _Mode, target::device, _Holder>)
    -> multi_ptr<std::conditional_t<_Mode == access_mode::read, const _T, _T>,
                 access::address_space::global_space, access::decorated::no>;
template <class _T, int _Dims, access_mode _Mode, access::placeholder _Holder>
multi_ptr(accessor<_T, _Dims, _Mode, target::constant_buffer, _Holder>)
    -> multi_ptr<const _T, access::address_space::constant_space,
                 access::decorated::no>;
template <class _T, int _Dims, access_mode _Mode, access::placeholder _Holder>
multi_ptr(accessor<_T, _Dims, _Mode, target::local, _Holder>)
    -> multi_ptr<_T, access::address_space::local_space, access::decorated::no>;
template <class _T, int _Dims>
multi_ptr(local_accessor<_T, _Dims>)
    -> multi_ptr<_T, access::address_space::local_space, access::decorated::no>;

#define __SCYTHE_POINTER_ALIASES(name, raw, decorated_name)                    \
  template <class _T, access::decorated _Kind = access::decorated::legacy>     \
  using name##_ptr =                                                           \
      multi_ptr<_T, access::address_space::name##_space, _Kind>;               \
  template <class _T> using raw = name##_ptr<_T, access::decorated::no>;       \
  template <class _T>                                                          \
  using decorated_name = name##_ptr<_T, access::decorated::yes>;
__SCYTHE_POINTER_ALIASES(global, raw_global_ptr, decorated_global_ptr)
__SCYTHE_POINTER_ALIASES(local, raw_local_ptr, decorated_local_ptr)
__SCYTHE_POINTER_ALIASES(private, raw_private_ptr, decorated_private_ptr)
__SCYTHE_POINTER_ALIASES(generic, raw_generic_ptr, decorated_generic_ptr)
#undef __SCYTHE_POINTER_ALIASES

template <class _T>
using constant_ptr = multi_ptr<_T, access::address_space::constant_space>;

/// Gives null unless the pointer points into \p _Space.
template <access::address_space _Space, access::decorated _Kind, class _T>
multi_ptr<_T, _Space, _Kind> address_space_cast(_T *__pointer) {
#ifdef __SYCL_DEVICE_ONLY__
  using __space = access::address_space;
  bool __fits = true;
  if constexpr (_Space == __space::local_space)
    __fits = __scythe_is_local(__pointer);
  else if constexpr (_Space == __space::private_space)
    __fits = __scythe_is_private(__pointer);
  else if constexpr (_Space != __space::generic_space)
    __fits = !__scythe_is_local(__pointer) && !__scythe_is_private(__pointer);
  __pointer = __fits ? __pointer : nullptr;
#endif
  return multi_ptr<_T, _Space, _Kind>(__pointer);
}

template <class _T, access::address_space _Space,
          access::decorated _Kind = access::decorated::legacy>
multi_ptr<_T, _Space, _Kind> make_ptr(_T *__pointer) {
  return multi_ptr<_T, _Space, _Kind>(__pointer);
}

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_MULTI_PTR_HPP
