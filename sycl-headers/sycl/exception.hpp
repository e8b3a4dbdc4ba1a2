//===- exception.hpp - Synchronous and asynchronous errors ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXCEPTION_HPP
#define __SCYTHE_SYCL_EXCEPTION_HPP

#include <cstdio>
#include <exception>
#include <functional>
#include <string>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/host_classes.hpp>
#include <system_error>
#include <vector>

#ifdef __cpp_exceptions
#define __SCYTHE_TRY try
#define __SCYTHE_CATCH catch (...)
#else
#define __SCYTHE_TRY if (true)
#define __SCYTHE_CATCH else
#endif

namespace __scythe {

struct __error_category final : std::error_category {
  const char *name() const noexcept override { return "sycl"; }
  std::string message(int __code) const override {
    __scythe_error __plain;
    __plain.__code = __code;
    const __handle __error(__scythe_error_create(&__plain));
    return __scythe_error_read(__error.__get())->__what;
  }
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

/// Categories are compared by address, and each library has its own copy of
/// this function, so the runtime picks one for each standard library.
inline const std::error_category &sycl_category() noexcept {
#ifdef _LIBCPP_VERSION
  constexpr const char *__name = "libc++ error category";
#else
  constexpr const char *__name = "libstdc++ error category";
#endif
  using _Own = __scythe::__error_category;
  // Never destroyed, since static destructors may throw and catch.
  alignas(_Own) static unsigned char __room[sizeof(_Own)];
  static const void *const __first =
      __scythe_share_once(__name, ::new (static_cast<void *>(__room)) _Own);
  return *static_cast<const _Own *>(__first);
}

inline std::error_code make_error_code(errc __code) noexcept {
  return {static_cast<int>(__code), sycl_category()};
}

__SCYTHE_END_SYCL

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};

__SCYTHE_BEGIN_SYCL

class __attribute__((__visibility__("default"))) exception
    : public virtual std::exception {
public:
  exception(std::error_code __code, const char *__what = "") : __code_(__code) {
    const std::string __plain = __what && *__what ? "" : __code.message();
    __scythe_error __error;
    __error.__what = __plain.empty() ? __what : __plain.c_str();
    __message_ = __scythe::__handle(__scythe_error_create(&__error));
  }
  exception(std::error_code __code, const std::string &__what)
      : exception(__code, __what.c_str()) {}
  exception(int __value, const std::error_category &__category,
            const std::string &__what = {})
      : exception({__value, __category}, __what) {}

  inline exception(const context &, std::error_code,
                   const std::string &__what = {});
  exception(const context &__context, int __value,
            const std::error_category &__category,
            const std::string &__what = {})
      : exception(__context, {__value, __category}, __what) {}

  explicit exception(const __scythe::__handle &__error)
      : __code_(make_error_code(
            static_cast<errc>(__scythe_error_read(__error.__get())->__code))),
        __message_(__error) {}
  exception(const exception &) = default;
  exception &operator=(const exception &) = default;

  const std::error_code &code() const noexcept { return __code_; }
  const std::error_category &category() const noexcept {
    return __code_.category();
  }
  const char *what() const noexcept override {
    return __scythe_error_read(__message_.__get())->__what;
  }

  bool has_context() const noexcept { return __context_.__get(); }
  inline context get_context() const;

private:
  std::error_code __code_;
  __scythe::__handle __message_, __context_;
};

class exception_list {
public:
  using value_type = std::exception_ptr;
  using reference = value_type &;
  using const_reference = const value_type &;
  using size_type = std::size_t;
  using iterator = std::vector<value_type>::const_iterator;
  using const_iterator = iterator;

  size_type size() const { return __errors.size(); }
  iterator begin() const { return __errors.begin(); }
  iterator end() const { return __errors.end(); }

  std::vector<value_type> __errors;
};

using async_handler = std::function<void(exception_list)>;

__SCYTHE_END_SYCL

namespace __scythe {

/// Takes over \p __error.
[[noreturn]] __attribute__((__cold__, __noinline__)) inline void
__throw(__scythe_object *__error) {
  const __handle __owner(__error);
  const __scythe_error &__details = *__scythe_error_read(__error);
  if (__details.__rethrow.__call)
    __details.__rethrow.__call(__details.__rethrow.__state, nullptr);
#ifdef __cpp_exceptions
  throw sycl::exception(__owner);
#else
  std::fprintf(stderr, "error: %s\n", __details.__what);
  std::terminate();
#endif
}

inline void __check(__scythe_status __status) {
  if (__builtin_expect(__status != nullptr, 0))
    __throw(__status);
}

[[noreturn]] inline void __raise(sycl::errc __code, const char *__what) {
  __scythe_error __error;
  __error.__code = static_cast<int>(__code);
  __error.__what = __what;
  __throw(__scythe_error_create(&__error));
}

__attribute__((__cold__, __noinline__)) inline __scythe_status
__wrap_current_exception() noexcept {
  __scythe_error __error;
  __error.__what = "an exception that is not a std::exception";
#ifdef __cpp_exceptions
  try {
    throw;
  } catch (const std::exception &__known) {
    __error.__what = __known.what();
  } catch (...) {
  }
#endif
  using _Thrown = std::exception_ptr;
  __error.__rethrow = {
      new _Thrown(std::current_exception()),
      [](void *__state, void *) -> __scythe_status {
        std::rethrow_exception(*static_cast<_Thrown *>(__state));
      },
      [](void *__state) { delete static_cast<_Thrown *>(__state); }};
  return __scythe_error_create(&__error);
}

} // namespace __scythe

#endif // __SCYTHE_SYCL_EXCEPTION_HPP
