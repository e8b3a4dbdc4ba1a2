//===- device_selector.hpp - Ways to choose a device ------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DEVICE_SELECTOR_HPP
#define __SCYTHE_SYCL_DEVICE_SELECTOR_HPP

#include <sycl/aspect.hpp>
#include <sycl/detail/callback.hpp>
#include <sycl/detail/index_array.hpp>
#include <vector>

__SCYTHE_BEGIN_SYCL

inline int default_selector_v(const device &);
inline int cpu_selector_v(const device &);
inline int gpu_selector_v(const device &);
inline int accelerator_selector_v(const device &);

__SCYTHE_END_SYCL

namespace __scythe {

/// Refers to any device selector during a call.
struct __selector {
  using __function = int(const sycl::device &);

  __selector(__function &__plain) noexcept : __plain(&__plain) {}
  template <class _Callable,
            __require<std::is_invocable_r_v<int, const _Callable &,
                                            const sycl::device &>> = 0>
  __selector(const _Callable &__callable) noexcept
      : __state(&__callable),
        __score([](const void *__state, const sycl::device &__device) -> int {
          return (*static_cast<const _Callable *>(__state))(__device);
        }) {
    if constexpr (std::is_same_v<_Callable, __function *>)
      __plain = __callable;
  }

  /// For a standard one, the runtime starts only the drivers that it needs.
  __scythe_selector __kind() const noexcept {
    return __plain == sycl::default_selector_v ? __scythe_selector::__default
           : __plain == sycl::cpu_selector_v   ? __scythe_selector::__cpu
           : __plain == sycl::gpu_selector_v   ? __scythe_selector::__gpu
           : __plain == sycl::accelerator_selector_v
               ? __scythe_selector::__accelerator
               : __scythe_selector::__custom;
  }

  __function *__plain = nullptr;
  const void *__state = nullptr;
  int (*__score)(const void *, const sycl::device &) = nullptr;
};

struct __aspect_selector {
  inline int operator()(const sycl::device &) const;
  std::vector<sycl::aspect> __required, __denied;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

inline __scythe::__aspect_selector
aspect_selector(const std::vector<aspect> &__required,
                const std::vector<aspect> &__denied = {}) {
  return {__required, __denied};
}
template <class... _More>
__scythe::__aspect_selector aspect_selector(aspect __first, _More... __more) {
  return {{__first, __more...}, {}};
}
template <aspect... _Aspects> __scythe::__aspect_selector aspect_selector() {
  return {{_Aspects...}, {}};
}

/// The selectors of SYCL 1.2.1 derive from this.
class device_selector {
public:
  virtual ~device_selector() = default;
  virtual int operator()(const device &) const = 0;
  inline device select_device() const;
};

#define __SCYTHE_SELECTOR_CLASS(name)                                          \
  class name : public device_selector {                                        \
  public:                                                                      \
    int operator()(const device &__device) const override {                    \
      return name##_v(__device);                                               \
    }                                                                          \
  };
__SCYTHE_SELECTOR_CLASS(default_selector)
__SCYTHE_SELECTOR_CLASS(cpu_selector)
__SCYTHE_SELECTOR_CLASS(gpu_selector)
__SCYTHE_SELECTOR_CLASS(accelerator_selector)
#undef __SCYTHE_SELECTOR_CLASS

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_DEVICE_SELECTOR_HPP
