//===- buffer_base.hpp - A buffer without its types -------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_BUFFER_BASE_HPP
#define __SCYTHE_SYCL_DETAIL_BUFFER_BASE_HPP

#include <memory>
#include <sycl/id.hpp>
#include <sycl/property_list.hpp>

namespace sycl {

template <class _T> class buffer_allocator;
template <class _T, int _Dims = 1,
          class = buffer_allocator<std::remove_const_t<_T>>>
class buffer;

} // namespace sycl

namespace __scythe {

/// Owns a callable that takes an \p _Argument. It asks less of the compiler
/// than std::function, and accepts what cannot be copied.
template <class _Argument> class __callback {
public:
  __callback() noexcept = default;
  template <class _Callable>
  explicit __callback(_Callable __callable)
      : __state_(new _Callable(static_cast<_Callable &&>(__callable))),
        __act_([](void *__state, _Argument *__argument) {
          if (__argument)
            (*static_cast<_Callable *>(__state))(*__argument);
          else
            delete static_cast<_Callable *>(__state);
        }) {}
  __callback(__callback &&__other) noexcept { __swap(__other); }
  __callback &operator=(__callback __other) noexcept {
    __swap(__other);
    return *this;
  }
  ~__callback() {
    if (__state_)
      __act_(__state_, nullptr);
  }

  explicit operator bool() const noexcept { return __state_; }
  void operator()(_Argument &__argument) const {
    __act_(__state_, &__argument);
  }

private:
  void __swap(__callback &__other) noexcept {
    std::swap(__state_, __other.__state_);
    std::swap(__act_, __other.__act_);
  }

  void *__state_ = nullptr;
  /// Calls the callable, or destroys it if there is no argument.
  void (*__act_)(void *, _Argument *) = nullptr;
};

/// A box of elements inside a row-major array.
struct __window {
  std::size_t __element_size;
  int __dims;
  const std::size_t *__whole, *__range, *__offset;
};

/// Asks a buffer's allocator for memory if \c __memory is null, and else gives
/// that memory back.
struct __allocation_request {
  void *__memory;
  std::size_t __bytes;
};

struct __buffer_source {
  enum __kind : unsigned {
    __nothing,
    __read_only, ///< Never written, not even by the buffer's destructor.
    __writable,
    __transient ///< Copied before the constructor returns.
  };
  __kind __what = __nothing;
  const void *__data = nullptr;
  std::shared_ptr<const void> __owner = nullptr;
};

class __buffer_base : public __with_properties<__buffer_base> {
public:
  bool is_sub_buffer() const;
  void set_write_back(bool = true);

  const __property_values &__properties() const noexcept;
  std::size_t __hash() const noexcept {
    return reinterpret_cast<std::size_t>(__impl.__get());
  }

  __handle __impl;

protected:
  /// Without an allocator, the runtime uses its own.
  void __create(const __window &, std::size_t __alignment, __buffer_source,
                __callback<__allocation_request> __allocator,
                const sycl::property_list &);
  void __create_sub_buffer(const __buffer_base &__parent, const __window &);
  void __reinterpret(const __buffer_base &__original, std::size_t __bytes);
  /// The destructor will hand the contents to \p __writer, unless it is empty.
  void __set_final_data(__callback<const void *> __writer);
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
