//===- kernel_bundle.hpp - Kernel bundles and device images -----*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// A bundle is a set of kernels, each with values for specialization constants.
/// Each kernel is a device image of its own.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_KERNEL_BUNDLE_HPP
#define __SCYTHE_SYCL_KERNEL_BUNDLE_HPP

#include <sycl/kernel.hpp>
#include <sycl/specialization_id.hpp>

namespace __scythe {

using __devices = std::vector<sycl::device>;
using __kernel_ids = std::vector<sycl::kernel_id>;

/// A bundle without its state.
class __bundle {
public:
  explicit __bundle(__adopt __from) : __impl(std::move(__from.__impl)) {}
  /// Holds the kernels that suit one of the devices: \p __kernels, all of which
  /// must, or if that is null, those of the whole program.
  __bundle(const sycl::context &__context, const __devices &__for,
           const __kernel_ids *__kernels, bool __trial = false) {
    __check(__scythe_bundle_create(
        __context.__impl.__get(), __objects_of(__for),
        __kernels ? __scythe_bundle_source::__listed_kernels
                  : __scythe_bundle_source::__all_kernels,
        __kernels ? __objects_of(*__kernels) : __scythe_objects(), __trial,
        __impl.__out()));
  }
  /// Holds those kernels of \p __parts that suit one of the devices.
  __bundle(
      const std::vector<__bundle> &__parts, const __devices &__for,
      __scythe_bundle_source __how = __scythe_bundle_source::__built_bundles) {
    __check(__scythe_bundle_create(nullptr, __objects_of(__for), __how,
                                   __objects_of(__parts), false,
                                   __impl.__out()));
  }

  static bool __exists(const sycl::context &__context, const __devices &__for,
                       const __kernel_ids *__kernels) {
    return __bundle(__context, __for, __kernels, true).__impl.__get();
  }

  bool has_kernel(const sycl::kernel_id &__id) const noexcept {
    return __query<bool>(__impl.__get(), "bundle::has_kernel",
                         __id.__impl.__get());
  }
  bool has_kernel(const sycl::kernel_id &__id,
                  const sycl::device &__device) const noexcept {
    return has_kernel(__id) && sycl::is_compatible({__id}, __device);
  }
  __kernel_ids get_kernel_ids() const {
    return __query<__kernel_ids>(__impl.__get(), "bundle::kernel_ids");
  }
  __devices get_devices() const noexcept {
    return __query<__devices>(__impl.__get(), "bundle::devices");
  }
  sycl::context get_context() const noexcept {
    return __query<sycl::context>(__impl.__get(), "context");
  }

  /// Zero stands for any key.
  bool __reads_constant(unsigned long __key) const noexcept {
    return __query<bool>(__impl.__get(), "bundle::reads_constant", __key);
  }

  std::size_t __hash() const noexcept {
    return __query<std::size_t>(__impl.__get(), "bundle::hash");
  }

  friend bool operator==(const __bundle &__x, const __bundle &__y) {
    return __query<bool>(__x.__impl.__get(), "bundle::equals",
                         __y.__impl.__get());
  }
  friend bool operator!=(const __bundle &__x, const __bundle &__y) {
    return !(__x == __y);
  }

  __handle __impl;
};

template <class _Bundle>
std::vector<__bundle> __without_state(const std::vector<_Bundle> &__all) {
  return {__all.begin(), __all.end()};
}

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

/// Its object is that of a kernel_id, or else a native program.
template <bundle_state _State>
class device_image : public __scythe::__shared<device_image<_State>> {
public:
  explicit device_image(__scythe::__adopt __from)
      : __scythe::__shared<device_image>(std::move(__from)) {}

  bool has_kernel(const kernel_id &__id) const noexcept {
    return this->__impl.__get() == __id.__impl.__get();
  }
  bool has_kernel(const kernel_id &__id,
                  const device &__device) const noexcept {
    return has_kernel(__id) && is_compatible({__id}, __device);
  }
};

template <bundle_state _State> class kernel_bundle : public __scythe::__bundle {
  using __images = std::vector<device_image<_State>>;

public:
  using device_image_iterator = const device_image<_State> *;

  explicit kernel_bundle(const __bundle &__from)
      : __bundle(__from),
        __images_(std::make_shared<const __images>(
            __scythe::__query<__images>(__impl.__get(), "bundle::images"))) {
    if constexpr (_State == bundle_state::executable)
      __scythe::__answer(__impl.__get(), "bundle::load");
  }

  bool empty() const noexcept { return __images_->empty(); }
  backend get_backend() const noexcept { return get_context().get_backend(); }
  device_image_iterator begin() const { return __images_->data(); }
  device_image_iterator end() const { return begin() + __images_->size(); }

  using __bundle::has_kernel;
  template <class _Name> bool has_kernel() const noexcept {
    return has_kernel(get_kernel_id<_Name>());
  }
  template <class _Name>
  bool has_kernel(const device &__device) const noexcept {
    return has_kernel(get_kernel_id<_Name>(), __device);
  }

  kernel get_kernel(const kernel_id &__id) const {
    static_assert(_State == bundle_state::executable,
                  "only an executable bundle gives kernels");
    return __scythe::__query<kernel>(__impl.__get(), "bundle::kernel",
                                     __id.__impl.__get());
  }
  template <class _Name> kernel get_kernel() const {
    return get_kernel(get_kernel_id<_Name>());
  }

  bool contains_specialization_constants() const noexcept {
    return __reads_constant(0);
  }
  template <auto &_Id> bool has_specialization_constant() const noexcept {
    return __reads_constant(__scythe::__constant_named<_Id>::__key());
  }
  bool native_specialization_constant() const noexcept { return false; }
  template <auto &_Id>
  void set_specialization_constant(__scythe::__constant_type<_Id> __value) {
    static_assert(_State == bundle_state::input,
                  "specialization constants are set on an input bundle");
    const auto __entry = __scythe::__constant_entry<_Id>(__value);
    __scythe::__check(__scythe_bundle_set_constant(__impl.__get(), &__entry));
  }
  template <auto &_Id>
  __scythe::__constant_type<_Id> get_specialization_constant() const {
    return __scythe::__constant_value<_Id>(
        __scythe::__query<const void *>(__impl.__get(), "constants"));
  }

private:
  std::shared_ptr<const __images> __images_;
};

inline kernel_bundle<bundle_state::executable>
kernel::get_kernel_bundle() const {
  return kernel_bundle<bundle_state::executable>(
      __scythe::__query<__scythe::__bundle>(__impl.__get(), "kernel::bundle"));
}

// Both families come with and without devices, and for all kernels, for some
// and for one.
#define __SCYTHE_BUNDLE_QUERY(name, result, ...)                               \
  template <bundle_state _State>                                               \
  result name(const context &__context, const __scythe::__devices &__devices,  \
              const __scythe::__kernel_ids &__ids) {                           \
    return result(__VA_ARGS__(__context, __devices, &__ids));                  \
  }                                                                            \
  template <bundle_state _State>                                               \
  result name(const context &__context,                                        \
              const __scythe::__devices &__devices) {                          \
    return result(__VA_ARGS__(__context, __devices, nullptr));                 \
  }                                                                            \
  template <bundle_state _State> result name(const context &__context) {       \
    return name<_State>(__context, __context.get_devices());                   \
  }                                                                            \
  template <bundle_state _State>                                               \
  result name(const context &__context, const __scythe::__kernel_ids &__ids) { \
    return name<_State>(__context, __context.get_devices(), __ids);            \
  }                                                                            \
  template <class _Name, bundle_state _State>                                  \
  result name(const context &__context,                                        \
              const __scythe::__devices &__devices) {                          \
    return name<_State>(__context, __devices, {get_kernel_id<_Name>()});       \
  }                                                                            \
  template <class _Name, bundle_state _State>                                  \
  result name(const context &__context) {                                      \
    return name<_Name, _State>(__context, __context.get_devices());            \
  }
__SCYTHE_BUNDLE_QUERY(get_kernel_bundle, kernel_bundle<_State>,
                      __scythe::__bundle)
__SCYTHE_BUNDLE_QUERY(has_kernel_bundle, bool, __scythe::__bundle::__exists)
#undef __SCYTHE_BUNDLE_QUERY

template <bundle_state _State, class _Selector,
          __scythe::__require<std::is_invocable_r_v<
              bool, _Selector &, const device_image<_State> &>> = 0>
kernel_bundle<_State> get_kernel_bundle(const context &__context,
                                        const __scythe::__devices &__devices,
                                        _Selector __selector) {
  __scythe::__kernel_ids __ids;
  for (const kernel_id &__id :
       __scythe::__bundle(__context, __devices, nullptr).get_kernel_ids())
    if (const device_image<_State> __image(__scythe::__adopt{__id.__impl});
        __selector(__image))
      __ids.push_back(__id);
  return get_kernel_bundle<_State>(__context, __devices, __ids);
}
template <bundle_state _State, class _Selector,
          __scythe::__require<std::is_invocable_r_v<
              bool, _Selector &, const device_image<_State> &>> = 0>
kernel_bundle<_State> get_kernel_bundle(const context &__context,
                                        _Selector __selector) {
  return get_kernel_bundle<_State>(__context, __context.get_devices(),
                                   __selector);
}

template <bundle_state _State>
kernel_bundle<_State> join(const std::vector<kernel_bundle<_State>> &__all) {
  return kernel_bundle<_State>(
      __scythe::__bundle(__scythe::__without_state(__all), {},
                         __scythe_bundle_source::__joined_bundles));
}

// Templates, so that a program pays for bundles only if it uses them.
#define __SCYTHE_ADVANCE(name, from, to)                                       \
  template <bundle_state _To = bundle_state::to>                               \
  kernel_bundle<_To> name(const kernel_bundle<bundle_state::from> &__bundle,   \
                          const __scythe::__devices &__devices,                \
                          const property_list & = {}) {                        \
    return kernel_bundle<_To>(__scythe::__bundle({__bundle}, __devices));      \
  }                                                                            \
  template <bundle_state _To = bundle_state::to>                               \
  kernel_bundle<_To> name(const kernel_bundle<bundle_state::from> &__bundle,   \
                          const property_list & = {}) {                        \
    return name<_To>(__bundle, __bundle.get_devices());                        \
  }
__SCYTHE_ADVANCE(compile, input, object)
__SCYTHE_ADVANCE(link, object, executable)
__SCYTHE_ADVANCE(build, input, executable)
#undef __SCYTHE_ADVANCE

template <bundle_state _From = bundle_state::object,
          bundle_state _To = bundle_state::executable>
kernel_bundle<_To> link(const std::vector<kernel_bundle<_From>> &__all,
                        const __scythe::__devices &__devices,
                        const property_list & = {}) {
  return kernel_bundle<_To>(
      __scythe::__bundle(__scythe::__without_state(__all), __devices));
}
template <bundle_state _From = bundle_state::object,
          bundle_state _To = bundle_state::executable>
kernel_bundle<_To> link(const std::vector<kernel_bundle<_From>> &__all,
                        const property_list & = {}) {
  return kernel_bundle<_To>(
      __scythe::__bundle(__scythe::__without_state(__all), {},
                         __scythe_bundle_source::__linked_bundles));
}

__SCYTHE_END_SYCL

template <sycl::bundle_state _State>
struct std::hash<sycl::kernel_bundle<_State>> : __scythe::__hasher {};
template <sycl::bundle_state _State>
struct std::hash<sycl::device_image<_State>> : __scythe::__hasher {};

#endif // __SCYTHE_SYCL_KERNEL_BUNDLE_HPP
