//===- device.hpp - The device class ----------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DEVICE_HPP
#define __SCYTHE_SYCL_DEVICE_HPP

#include <sycl/device_selector.hpp>
#include <sycl/exception.hpp>
#include <sycl/info.hpp>

namespace sycl {

namespace ext::oneapi {
enum class peer_access { access_supported, atomics_supported };
} // namespace ext::oneapi

class device : public __scythe::__shared<device> {
public:
  using __shared::__shared;
  device() : device(default_selector_v) {}
  explicit device(const __scythe::__selector &);

  static std::vector<device>
      get_devices(info::device_type = info::device_type::all);

  backend get_backend() const noexcept;
  platform get_platform() const;
  template <class _Param> typename _Param::return_type get_info() const;

  bool has(aspect) const;
  bool is_cpu() const { return has(aspect::cpu); }
  bool is_gpu() const { return has(aspect::gpu); }
  bool is_accelerator() const { return has(aspect::accelerator); }
  bool is_host() const { return false; }
  bool has_extension(const std::string &) const;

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
};

device device_selector::select_device() const { return device(*this); }

} // namespace sycl

template <> struct std::hash<sycl::device> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_DEVICE_HPP
