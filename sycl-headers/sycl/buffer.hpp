//===- buffer.hpp - The buffer class ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_BUFFER_HPP
#define __SCYTHE_SYCL_BUFFER_HPP

#include <algorithm>
#include <iterator>
#include <mutex>
#include <sycl/accessor.hpp>
#include <sycl/context.hpp>
#include <sycl/host_accessor.hpp>

__SCYTHE_BEGIN_SYCL

namespace property::buffer {

struct use_host_ptr : __scythe::__property<__scythe_property::__use_host_ptr> {
};

class use_mutex : public __scythe::__property<__scythe_property::__use_mutex> {
public:
  use_mutex(std::mutex &__mutex) : __mutex_(&__mutex) {}
  explicit use_mutex(const __scythe::__answer &__value)
      : __mutex_(__scythe::__from_word<std::mutex *>(__value.__words[0])) {}

  std::mutex *get_mutex_ptr() const { return __mutex_; }
  void __save(__scythe::__property_values &__values) const {
    const __scythe_word __both[] = {
        reinterpret_cast<__scythe_word>(__mutex_),
        reinterpret_cast<__scythe_word>(__mutex_->native_handle())};
    __scythe::__check(__scythe_property_add(__values.__values.__out(), __id,
                                            __both, 2, false));
  }

private:
  std::mutex *__mutex_;
};

class context_bound
    : public __scythe::__property<__scythe_property::__context_bound> {
public:
  context_bound(const context &__context) : __context_(__context) {}
  explicit context_bound(const __scythe::__answer &__value)
      : __context_(__scythe::__from_word<context>(__value.__words[0])) {}

  context get_context() const { return __context_; }
  void __save(__scythe::__property_values &__values) const {
    __scythe_object *const __one = __context_.__impl.__get();
    __values.__add(__id, {&__one, 1});
  }

private:
  context __context_;
};

} // namespace property::buffer

template <class _T> class buffer_allocator : public std::allocator<_T> {
public:
  template <class _U> struct rebind {
    using other = buffer_allocator<_U>;
  };
  buffer_allocator() noexcept = default;
  template <class _U> buffer_allocator(const buffer_allocator<_U> &) noexcept {}
};

template <class _T, int _Dims, class _Allocator>
class buffer : public __scythe::__buffer_of<_T, _Dims> {
  using __element = std::remove_const_t<_T>;
  using __source = __scythe_buffer_source;
  static constexpr auto __given =
      std::is_const_v<_T> ? __source::__read_only : __source::__writable;

  template <class _Container>
  using __require_container = __scythe::__require<
      _Dims == 1 && sizeof(std::size(std::declval<_Container &>())) &&
      std::is_convertible_v<decltype(std::data(std::declval<_Container &>())),
                            const _T *>>;
  template <class _Iterator>
  using __require_iterator = __scythe::__require<
      _Dims == 1 &&
      sizeof(typename std::iterator_traits<_Iterator>::iterator_category)>;

public:
  using value_type = _T;
  using reference = _T &;
  using const_reference = const _T &;
  using allocator_type = _Allocator;

  buffer(const range<_Dims> &__size, const property_list &__list = {})
      : buffer(__size, _Allocator(), __list) {}
  buffer(const range<_Dims> &__size, _Allocator __allocator,
         const property_list &__list = {})
      : __allocator_(__allocator) {
    __init({}, __size, __list);
  }

  buffer(__element *__data, const range<_Dims> &__size,
         const property_list &__list = {})
      : buffer(__data, __size, _Allocator(), __list) {}
  buffer(__element *__data, const range<_Dims> &__size, _Allocator __allocator,
         const property_list &__list = {})
      : __allocator_(__allocator) {
    __init({__given, __data}, __size, __list);
  }

  // Templates, so that the pair above takes nullptr.
  template <int = 0>
  buffer(const _T *__data, const range<_Dims> &__size,
         const property_list &__list = {})
      : buffer(__data, __size, _Allocator(), __list) {}
  template <int = 0>
  buffer(const _T *__data, const range<_Dims> &__size, _Allocator __allocator,
         const property_list &__list = {})
      : __allocator_(__allocator) {
    __init({__read_only_kind(), __data}, __size, __list);
  }

  template <class _U>
  buffer(const std::shared_ptr<_U> &__data, const range<_Dims> &__size,
         const property_list &__list = {})
      : buffer(__data, __size, _Allocator(), __list) {}
  template <class _U>
  buffer(const std::shared_ptr<_U> &__data, const range<_Dims> &__size,
         _Allocator __allocator, const property_list &__list = {})
      : __allocator_(__allocator) {
    __init({__given, static_cast<_T *>(__data.get()),
            __scythe::__make_callback([__data](void *) {})},
           __size, __list);
  }
  template <class _U, class _Deleter>
  buffer(std::unique_ptr<_U, _Deleter> &&__data, const range<_Dims> &__size,
         const property_list &__list = {})
      : buffer(std::shared_ptr<_U>(std::move(__data)), __size, __list) {}

  template <class _Container, __require_container<_Container> = 0>
  buffer(_Container &__container, const property_list &__list = {})
      : buffer(__container, _Allocator(), __list) {}
  template <class _Container, __require_container<_Container> = 0>
  buffer(_Container &__container, _Allocator __allocator,
         const property_list &__list = {})
      : buffer(std::data(__container), range<1>(std::size(__container)),
               __allocator, __list) {}

  template <class _Iterator, __require_iterator<_Iterator> = 0>
  buffer(_Iterator __first, _Iterator __last, const property_list &__list = {})
      : buffer(__first, __last, _Allocator(), __list) {}
  template <class _Iterator, __require_iterator<_Iterator> = 0>
  buffer(_Iterator __first, _Iterator __last, _Allocator __allocator,
         const property_list &__list = {})
      : __allocator_(__allocator) {
    // The wrapper keeps std::vector<bool> away.
    struct __cell {
      __element __value;
    };
    std::vector<__cell> __copy;
    for (; __first != __last; ++__first)
      __copy.push_back({static_cast<__element>(*__first)});
    __init({__source::__transient, __copy.data()}, __copy.size(), __list);
  }

  buffer(buffer &__parent, const id<_Dims> &__base, const range<_Dims> &__size)
      : __allocator_(__parent.__allocator_) {
    this->__range = __size;
    this->__view(__parent, {sizeof(_T), _Dims, __parent.__range.__at,
                            __size.__at, __base.__at});
  }

  explicit buffer(__scythe::__adopt __from) {
    this->__impl = std::move(__from.__impl);
    this->__range = __scythe::__query<std::size_t>(this->__impl.__get(),
                                                   "buffer::byte_size") /
                    sizeof(_T);
  }

  range<_Dims> get_range() const { return this->__range; }
  std::size_t size() const noexcept { return this->__range.size(); }
  std::size_t byte_size() const noexcept { return size() * sizeof(_T); }
  std::size_t get_count() const { return size(); }
  std::size_t get_size() const { return byte_size(); }
  _Allocator get_allocator() const { return __allocator_; }

  template <access_mode _Mode = access_mode::read_write,
            target _Target = target::device>
  accessor<_T, _Dims, _Mode, _Target> get_access(handler &__cgh) {
    return {*this, __cgh};
  }
  template <access_mode _Mode = access_mode::read_write,
            target _Target = target::device>
  accessor<_T, _Dims, _Mode, _Target>
  get_access(handler &__cgh, range<_Dims> __size, id<_Dims> __offset = {}) {
    return {*this, __cgh, __size, __offset};
  }
  template <access_mode _Mode>
  accessor<_T, _Dims, _Mode, target::host_buffer> get_access() {
    return {*this};
  }
  template <access_mode _Mode>
  accessor<_T, _Dims, _Mode, target::host_buffer>
  get_access(range<_Dims> __size, id<_Dims> __offset = {}) {
    return {*this, __size, __offset};
  }
  template <class... _Args> auto get_access(_Args &&...__args) {
    return accessor{*this, __args...};
  }
  template <class... _Args> auto get_host_access(_Args &&...__args) {
    return host_accessor{*this, __args...};
  }

  template <class _Destination = std::nullptr_t>
  void set_final_data(_Destination __to = nullptr) {
    if constexpr (std::is_pointer_v<_Destination>)
      if (!__to)
        return set_final_data();
    if constexpr (std::is_null_pointer_v<_Destination>)
      this->__set_final_data({});
    else
      __write_with([__to, __count = size()](const void *__data) {
        std::copy_n(static_cast<const _T *>(__data), __count, __to);
      });
  }
  template <class _U> void set_final_data(std::weak_ptr<_U> __to) {
    __write_with([__to, __count = size()](const void *__data) {
      if (const auto __alive = __to.lock())
        std::copy_n(static_cast<const _T *>(__data), __count, __alive.get());
    });
  }
  template <class _U> void set_final_data(const std::shared_ptr<_U> &__to) {
    set_final_data(std::weak_ptr<_U>(__to));
  }

  template <class _U, int _NewDims>
  auto reinterpret(range<_NewDims> __size) const {
    using __rebound = typename std::allocator_traits<
        _Allocator>::template rebind_alloc<std::remove_const_t<_U>>;
    return buffer<_U, _NewDims, __rebound>(*this, __size,
                                           __rebound(__allocator_));
  }
  template <class _U, int _NewDims = _Dims> auto reinterpret() const {
    static_assert(_NewDims == 1 ||
                      (_NewDims == _Dims && sizeof(_U) == sizeof(_T)),
                  "this reinterpretation needs a range");
    if constexpr (_NewDims == 1)
      return reinterpret<_U>(range<1>(byte_size() / sizeof(_U)));
    else
      return reinterpret<_U>(get_range());
  }

  friend bool operator==(const buffer &__x, const buffer &__y) {
    return __x.__impl.__get() == __y.__impl.__get();
  }
  friend bool operator!=(const buffer &__x, const buffer &__y) {
    return !(__x == __y);
  }

private:
  template <class, int, class> friend class buffer;

  buffer(const __scythe::__buffer_base &__original, const range<_Dims> &__size,
         _Allocator __allocator)
      : __allocator_(__allocator) {
    this->__range = __size;
    this->__view(__original,
                 {sizeof(_T), _Dims, __size.__at, __size.__at, nullptr});
  }

  /// A kernel may write to a buffer of T, but not to memory given as const.
  static constexpr auto __read_only_kind() {
    return std::is_const_v<_T> ? __source::__read_only
                               : __source::__initial_value;
  }

  template <class _Writer> void __write_with(_Writer __writer) {
    this->__set_final_data(__scythe::__make_callback(__writer));
  }

  void __init(const __source &__from, const range<_Dims> &__size,
              const property_list &__list) {
    __scythe_buffer __details{};
    __details.__box = {sizeof(_T), _Dims, __size.__at, __size.__at, nullptr};
    __details.__alignment = alignof(_T);
    __details.__source = __from;
    __details.__properties = __list.__get();
    if constexpr (!std::is_same_v<_Allocator, buffer_allocator<__element>>)
      __details.__allocator = __scythe::__make_callback(
          [__allocator = __allocator_](void *__argument) mutable {
            auto &__wanted = *static_cast<__scythe_allocation *>(__argument);
            using __unit = typename _Allocator::value_type;
            const std::size_t __count =
                (__wanted.__bytes + sizeof(__unit) - 1) / sizeof(__unit);
            if (__wanted.__memory)
              __allocator.deallocate(static_cast<__unit *>(__wanted.__memory),
                                     __count);
            else
              __wanted.__memory = __allocator.allocate(__count);
          });
    this->__range = __size;
    __scythe::__check(__scythe_buffer_create(&__details, this->__impl.__out()));
  }

  _Allocator __allocator_;
};

#define __SCYTHE_BUFFER_GUIDES(head, element, dims, ...)                       \
  template <head>                                                              \
  buffer(__VA_ARGS__, const property_list & = {}) -> buffer<element, dims>;    \
  template <head, class _Allocator, class = typename _Allocator::value_type>   \
  buffer(__VA_ARGS__, _Allocator, const property_list & = {})                  \
      -> buffer<element, dims, _Allocator>;
__SCYTHE_BUFFER_GUIDES(class _Iterator,
                       typename std::iterator_traits<_Iterator>::value_type, 1,
                       _Iterator, _Iterator)
__SCYTHE_BUFFER_GUIDES(class _Container,
                       std::remove_cv_t<std::remove_pointer_t<
                           decltype(std::data(std::declval<_Container &>()))>>,
                       1, _Container &)
#undef __SCYTHE_BUFFER_GUIDES

template <class _T, int _Dims>
buffer(const _T *, const range<_Dims> &, const property_list & = {})
    -> buffer<_T, _Dims>;
template <class _T, int _Dims, class _Allocator,
          class = typename _Allocator::value_type>
buffer(const _T *, const range<_Dims> &, _Allocator, const property_list & = {})
    -> buffer<_T, _Dims, _Allocator>;

template <class _T, int _Dims>
buffer(const std::shared_ptr<_T> &, const range<_Dims> &,
       const property_list & = {}) -> buffer<std::remove_extent_t<_T>, _Dims>;
template <class _T, int _Dims, class _Allocator,
          class = typename _Allocator::value_type>
buffer(const std::shared_ptr<_T> &, const range<_Dims> &, _Allocator,
       const property_list & = {})
    -> buffer<std::remove_extent_t<_T>, _Dims, _Allocator>;

#define __SCYTHE_BUFFER_PROPERTY(name)                                         \
  template <class _T, int _Dims, class _Allocator>                             \
  struct is_property_of<property::buffer::name, buffer<_T, _Dims, _Allocator>> \
      : std::true_type {};
__SCYTHE_BUFFER_PROPERTY(use_host_ptr)
__SCYTHE_BUFFER_PROPERTY(use_mutex)
__SCYTHE_BUFFER_PROPERTY(context_bound)
#undef __SCYTHE_BUFFER_PROPERTY

__SCYTHE_END_SYCL

template <class _T, int _Dims, class _Allocator>
struct std::hash<sycl::buffer<_T, _Dims, _Allocator>> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_BUFFER_HPP
