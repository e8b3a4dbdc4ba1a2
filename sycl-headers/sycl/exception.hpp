//===- exception.hpp - Synchronous and asynchronous errors ------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXCEPTION_HPP
#define __SCYTHE_SYCL_EXCEPTION_HPP

#include <exception>
#include <functional>
#include <string>
#include <sycl/detail/handle.hpp>
#include <sycl/detail/host_classes.hpp>
#include <system_error>
#include <vector>

namespace sycl {

enum class errc {
  success,
  runtime,
  kernel,
  accessor,
  nd_range,
  event,
  kernel_argument,
  build,
  invalid,
  memory_allocation,
  platform,
  profiling,
  feature_not_supported,
  kernel_not_supported,
  backend_mismatch
};

const std::error_category &sycl_category() noexcept;
std::error_code make_error_code(errc) noexcept;

} // namespace sycl

template <> struct std::is_error_code_enum<sycl::errc> : std::true_type {};

namespace sycl {

class __attribute__((__visibility__("default"))) exception
    : public virtual std::exception {
public:
  exception(std::error_code __code, const char *__what = "");
  exception(std::error_code __code, const std::string &__what)
      : exception(__code, __what.c_str()) {}
  exception(int __value, const std::error_category &__category,
            const std::string &__what = {})
      : exception({__value, __category}, __what) {}

  exception(const context &, std::error_code, const std::string &__what = {});
  exception(const context &__context, int __value,
            const std::error_category &__category,
            const std::string &__what = {})
      : exception(__context, {__value, __category}, __what) {}

  exception(const exception &) = default;
  exception &operator=(const exception &) = default;
  ~exception() override;

  const std::error_code &code() const noexcept { return __code_; }
  const std::error_category &category() const noexcept {
    return __code_.category();
  }
  const char *what() const noexcept override;

  bool has_context() const noexcept { return __context_.__get(); }
  context get_context() const;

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

} // namespace sycl

namespace __scythe {

/// Keeps the headers usable without exceptions, and small.
[[noreturn]] void __raise(sycl::errc, const char *__what);

} // namespace __scythe

#endif // __SCYTHE_SYCL_EXCEPTION_HPP
