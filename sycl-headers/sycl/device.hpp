//===- device.hpp - The device class ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DEVICE_HPP
#define __SCYTHE_SYCL_DEVICE_HPP

#include <sycl/detail/query.hpp>
#include <sycl/device_selector.hpp>
#include <sycl/ext/oneapi/experimental/device_architecture.hpp>
#include <sycl/info.hpp>

namespace sycl::ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
} // namespace sycl::ext::oneapi

__SCYTHE_BEGIN_SYCL

class device : public __scythe::__shared<device> {
public:
  using __shared::__shared;
  device() { __select(__scythe_selector::__default); }
  explicit device(const __scythe::__selector &__pick) {
    if (__pick.__kind() != __scythe_selector::__custom)
      __select(__pick.__kind());
    else
      __select_by(__pick);
  }

  static std::vector<device>
  get_devices(info::device_type __type = info::device_type::all) {
    return __scythe::__query<std::vector<device>>(
        nullptr, "program::devices", static_cast<__scythe_word>(__type));
  }

  __SCYTHE_INFO_MEMBERS
  inline platform get_platform() const;

  bool has(aspect __aspect) const {
    return __scythe::__query<bool>(__impl.__get(), "has",
                                   static_cast<__scythe_word>(__aspect));
  }
  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool is_host() const { return false; }
  bool has_extension(const std::string &__name) const {
    return __scythe::__query<bool>(__impl.__get(), "device::has_extension",
                                   __name.c_str());
  }

  bool ext_oneapi_architecture_is(
      ext::oneapi::experimental::architecture __which) const {
    return get_info<ext::oneapi::experimental::info::device::architecture>() ==
           __which;
  }
  bool ext_oneapi_architecture_is(
      ext::oneapi::experimental::arch_category __which) const {
    return __scythe::__query<bool>(__impl.__get(), "device::is_in_category",
                                   static_cast<__scythe_word>(__which));
  }

  /// Copies between devices work, but no kernel reaches another's memory.
  bool ext_oneapi_can_access_peer(const device &,
                                  ext::oneapi::peer_access = {}) const {
    return false;
  }
  void ext_oneapi_enable_peer_access(const device &) const {
    __scythe::__raise(errc::feature_not_supported,
                      "peer access is not supported");
  }
  void ext_oneapi_disable_peer_access(const device &) const {
    __scythe::__raise(errc::invalid, "peer access has not been enabled");
  }

  template <info::partition_property, class _How = std::vector<std::size_t>>
  std::vector<device> create_sub_devices(const _How &) const {
    __scythe::__raise(errc::feature_not_supported,
                      "devices cannot be partitioned");
  }

  int __score() const {
    return __scythe::__query<int>(__impl.__get(), "device::score");
  }

private:
  void __select(__scythe_selector __kind,
                const __scythe_callback *__score = nullptr) {
    __scythe::__check(__scythe_device_select(__kind, __score, __impl.__out()));
  }

  void __select_by(const __scythe::__selector &__pick) {
    const __scythe_callback __score =
        __scythe::__make_callback([&__pick](void *__argument) {
          auto &__next = *static_cast<__scythe_candidate *>(__argument);
          const device __device(
              __scythe::__adopt{__scythe::__handle::__share(__next.__device)});
          __next.__score = __pick.__plain
                               ? __pick.__plain(__device)
                               : __pick.__score(__pick.__state, __device);
        });
    __select(__scythe_selector::__custom, &__score);
  }
};

inline int default_selector_v(const device &__device) {
  return __device.__score();
}
inline int cpu_selector_v(const device &__device) {
  return __device.is_cpu() ? __device.__score() : -1;
}
inline int gpu_selector_v(const device &__device) {
  return __device.is_gpu() ? __device.__score() : -1;
}
inline int accelerator_selector_v(const device &__device) {
  return __device.is_accelerator() ? __device.__score() : -1;
}

device device_selector::select_device() const { return device(*this); }

__SCYTHE_END_SYCL

inline int
__scythe::__aspect_selector::operator()(const sycl::device &__device) const {
  for (const sycl::aspect __aspect : __required)
    if (!__device.has(__aspect))
      return -1;
  for (const sycl::aspect __aspect : __denied)
    if (__device.has(__aspect))
      return -1;
  return __device.__score();
}

template <> struct std::hash<sycl::device> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_DEVICE_HPP
