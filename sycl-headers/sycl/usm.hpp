//===- usm.hpp - Unified shared memory --------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_USM_HPP
#define __SCYTHE_SYCL_USM_HPP

#include <sycl/queue.hpp>

namespace __scythe {

/// Where to allocate. Host memory needs no device.
struct __usm_place {
  __usm_place(const sycl::queue &__queue) : __context(__queue.__impl.__get()) {}
  __usm_place(const sycl::context &__context,
              const sycl::device *__device = nullptr)
      : __context(__context.__impl.__get()),
        __device(__device ? __device->__impl.__get() : nullptr) {}

  /// Null on any failure. An \p __alignment of zero asks for the default.
  void *__allocate(sycl::usm::alloc __kind, std::size_t __alignment,
                   std::size_t __count, std::size_t __size,
                   std::size_t __type_alignment) const {
    if (__builtin_mul_overflow(__count, __size, &__size) ||
        (__alignment & (__alignment - 1)) != 0)
      __size = 0;
    void *__memory;
    __check(__scythe_usm_allocate(
        __context, __device, static_cast<int>(__kind),
        __alignment > __type_alignment ? __alignment : __type_alignment, __size,
        &__memory));
    return __memory;
  }

  __scythe_object *__context, *__device = nullptr;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

// Each function comes for bytes and for a type, with and without an alignment.
#define __SCYTHE_ALLOCATE(name, alignment, kind, place, ...)                   \
  inline void *name(__VA_ARGS__, const property_list & = {}) {                 \
    return __scythe::__usm_place place.__allocate(kind, alignment, __count, 1, \
                                                  1);                          \
  }                                                                            \
  template <class _T> _T *name(__VA_ARGS__, const property_list & = {}) {      \
    return static_cast<_T *>(__scythe::__usm_place place.__allocate(           \
        kind, alignment, __count, sizeof(_T), alignof(_T)));                   \
  }
#define __SCYTHE_ALLOCATORS(suffix, kind, place, ...)                          \
  __SCYTHE_ALLOCATE(malloc##suffix, 0, kind, place, std::size_t __count,       \
                    __VA_ARGS__)                                               \
  __SCYTHE_ALLOCATE(aligned_alloc##suffix, __alignment, kind, place,           \
                    std::size_t __alignment, std::size_t __count, __VA_ARGS__)

__SCYTHE_ALLOCATORS(_host, usm::alloc::host, (__queue), const queue &__queue)
__SCYTHE_ALLOCATORS(_host, usm::alloc::host, (__context),
                    const context &__context)
__SCYTHE_ALLOCATORS(_device, usm::alloc::device, (__queue),
                    const queue &__queue)
__SCYTHE_ALLOCATORS(_device, usm::alloc::device, (__context, &__device),
                    const device &__device, const context &__context)
__SCYTHE_ALLOCATORS(_shared, usm::alloc::shared, (__queue),
                    const queue &__queue)
__SCYTHE_ALLOCATORS(_shared, usm::alloc::shared, (__context, &__device),
                    const device &__device, const context &__context)
__SCYTHE_ALLOCATORS(, __kind, (__queue), const queue &__queue,
                    usm::alloc __kind)
__SCYTHE_ALLOCATORS(, __kind, (__context, &__device), const device &__device,
                    const context &__context, usm::alloc __kind)

#undef __SCYTHE_ALLOCATORS
#undef __SCYTHE_ALLOCATE

/// Waits for the work that devices have already been given, as CUDA does.
inline void free(void *__memory, const context &) {
  __scythe::__check(__scythe_usm_free(__memory));
}
inline void free(void *__memory, const queue &) {
  __scythe::__check(__scythe_usm_free(__memory));
}

inline usm::alloc get_pointer_type(const void *__pointer,
                                   const context &__context) {
  return __scythe::__query<usm::alloc>(__context.__impl.__get(),
                                       "context::pointer_type", __pointer);
}
inline device get_pointer_device(const void *__pointer,
                                 const context &__context) {
  return __scythe::__query<device>(__context.__impl.__get(),
                                   "context::pointer_device", __pointer);
}

template <class _T, usm::alloc _Kind, std::size_t _Alignment = 0>
class usm_allocator {
  static_assert(_Kind == usm::alloc::host || _Kind == usm::alloc::shared,
                "the host must be able to reach a usm_allocator's memory");

public:
  using value_type = _T;
  using propagate_on_container_copy_assignment = std::true_type;
  using propagate_on_container_move_assignment = std::true_type;
  using propagate_on_container_swap = std::true_type;
  template <class _U> struct rebind {
    using other = usm_allocator<_U, _Kind, _Alignment>;
  };

  usm_allocator(const context &__context, const device &__device,
                const property_list & = {})
      : __context_(__context), __device_(__device) {}
  usm_allocator(const queue &__queue, const property_list & = {})
      : usm_allocator(__queue.get_context(), __queue.get_device()) {}
  // Containers go on using an allocator that they have moved from.
  usm_allocator(const usm_allocator &) = default;
  usm_allocator &operator=(const usm_allocator &) = default;
  template <class _U>
  usm_allocator(const usm_allocator<_U, _Kind, _Alignment> &__other) noexcept
      : usm_allocator(__other.__context_, __other.__device_) {}

  _T *allocate(std::size_t __count) {
    _T *const __memory =
        aligned_alloc<_T>(_Alignment, __count, __device_, __context_, _Kind);
    if (!__memory && __count)
      __scythe::__raise(errc::memory_allocation,
                        "usm_allocator could not allocate memory");
    return __memory;
  }
  void deallocate(_T *__memory, std::size_t) { free(__memory, __context_); }

  template <class _U, usm::alloc _OtherKind, std::size_t _OtherAlignment>
  bool operator==(
      const usm_allocator<_U, _OtherKind, _OtherAlignment> &__other) const {
    return _Kind == _OtherKind && _Alignment == _OtherAlignment &&
           __context_ == __other.__context_ && __device_ == __other.__device_;
  }
  template <class _U, usm::alloc _OtherKind, std::size_t _OtherAlignment>
  bool operator!=(
      const usm_allocator<_U, _OtherKind, _OtherAlignment> &__other) const {
    return !(*this == __other);
  }

private:
  template <class, usm::alloc, std::size_t> friend class usm_allocator;

  context __context_;
  device __device_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_USM_HPP
