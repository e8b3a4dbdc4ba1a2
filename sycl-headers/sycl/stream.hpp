//===- stream.hpp - Formatted output from kernels ---------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_STREAM_HPP
#define __SCYTHE_SYCL_STREAM_HPP

#include <sycl/atomic_ref.hpp>
#include <sycl/detail/stream_records.hpp>
#include <sycl/handler.hpp>

namespace __scythe {

struct __stream_setting {
  __record_kind __kind;
  int __value;
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

#define __SCYTHE_MANIPULATOR(name)                                             \
  inline constexpr stream_manipulator name = stream_manipulator::name;
// clang-format off
__SCYTHE_MANIPULATOR(flush) __SCYTHE_MANIPULATOR(dec) __SCYTHE_MANIPULATOR(hex)
__SCYTHE_MANIPULATOR(oct) __SCYTHE_MANIPULATOR(noshowbase)
__SCYTHE_MANIPULATOR(showbase) __SCYTHE_MANIPULATOR(noshowpos)
__SCYTHE_MANIPULATOR(showpos) __SCYTHE_MANIPULATOR(endl)
__SCYTHE_MANIPULATOR(fixed) __SCYTHE_MANIPULATOR(scientific)
__SCYTHE_MANIPULATOR(hexfloat) __SCYTHE_MANIPULATOR(defaultfloat)
#undef __SCYTHE_MANIPULATOR

inline __scythe::__stream_setting setprecision(int __digits) {
  // clang-format on
  return {__scythe::__record_kind::__precision, __digits};
}
inline __scythe::__stream_setting setw(int __width) {
  return {__scythe::__record_kind::__width, __width};
}

class stream {
  using _Kind = __scythe::__record_kind;

public:
  stream(std::size_t __size, std::size_t __work_item_size, handler &__handler,
         const property_list & = {})
      : __size_(__size), __work_item_size_(__work_item_size) {
    // Each record prints at least one character, unless it is a manipulator.
    constexpr std::size_t __most = 1 << 24;
    const std::size_t __capacity = 2 * (__size < __most ? __size : __most) + 64;
    void *__memory;
    __scythe::__check(
        __scythe_group_stream(__handler.__group, __capacity, &__memory));
    __log_ = static_cast<__scythe::__stream_log *>(__memory);
  }

  std::size_t size() const noexcept { return __size_; }
  std::size_t get_work_item_buffer_size() const { return __work_item_size_; }
  std::size_t get_size() const { return __size_; }
  std::size_t get_max_statement_size() const { return __work_item_size_; }

  // SYCL defines no property for streams.
  template <class _Property> bool has_property() const noexcept {
    return false;
  }
  template <class _Property> _Property get_property() const {
    return property_list().get_property<_Property>();
  }

  friend bool operator==(const stream &__x, const stream &__y) {
    return __x.__log_ == __y.__log_;
  }
  friend bool operator!=(const stream &__x, const stream &__y) {
    return !(__x == __y);
  }

  template <class _T>
  auto __put(const _T &__value) const
      -> std::enable_if_t<__scythe::__is_number<_T>> {
    if constexpr (std::is_same_v<_T, bool>)
      __put(__value ? "true" : "false");
    else if constexpr (std::is_same_v<_T, char>)
      __append(_Kind::__text, static_cast<unsigned char>(__value));
    else if constexpr (std::is_unsigned_v<_T>)
      __append(_Kind::__unsigned_value, __value);
    else if constexpr (std::is_integral_v<_T>)
      __append(sizeof(_T) < 8 ? _Kind::__narrow_signed_value
                              : _Kind::__signed_value,
               __value);
    else if constexpr (std::is_same_v<_T, double>)
      __append(_Kind::__double_bits,
               __builtin_bit_cast(std::uint64_t, __value));
    else
      __append(_Kind::__float_bits,
               __builtin_bit_cast(std::uint32_t, static_cast<float>(__value)));
  }

  void __put(const char *__text) const {
    do {
      std::uint64_t __packed = 0;
      for (int __shift = 0; __shift < 64 && *__text; __shift += 8)
        __packed |= std::uint64_t{static_cast<unsigned char>(*__text++)}
                    << __shift;
      __append(*__text ? _Kind::__text_to_come : _Kind::__text, __packed);
    } while (*__text);
  }
  void __put(const void *__pointer) const {
    __append(_Kind::__address, reinterpret_cast<std::uintptr_t>(__pointer));
  }
  template <class _T, access::address_space _Space,
            access::decorated _Decorated>
  void __put(const multi_ptr<_T, _Space, _Decorated> &__pointer) const {
    __put(static_cast<const void *>(__pointer.get()));
  }

  void __put(stream_manipulator __manipulator) const {
    __append(_Kind::__manipulator, static_cast<std::uint64_t>(__manipulator));
  }
  void __put(__scythe::__stream_setting __setting) const {
    __append(__setting.__kind, __setting.__value);
  }

  template <class _T, class = typename _T::__container>
  void __put(const _T &__vector) const {
    __put_list(__vector, _T::size());
  }
  template <class _Index, int _Dims>
  void __put(const __scythe::__index_array<_Index, _Dims> &__index) const {
    __put('{'), __put_list(__index, _Dims), __put('}');
  }
  template <int _Dims, bool _WithOffset>
  void __put(const item<_Dims, _WithOffset> &__item) const {
    __put_all("item(range: ", __item.get_range(), ", id: ", __item.get_id(),
              ')');
  }
  template <int _Dims> void __put(const nd_range<_Dims> &__range) const {
    __put_all("nd_range(global_range: ", __range.get_global_range(),
              ", local_range: ", __range.get_local_range(), ')');
  }
  template <int _Dims> void __put(const nd_item<_Dims> &__item) const {
    __put_all("nd_item(global_id: ", __item.get_global_id(),
              ", local_id: ", __item.get_local_id(), ')');
  }
  template <int _Dims> void __put(const h_item<_Dims> &__item) const {
    __put_all("h_item(global_id: ", __item.get_global_id(),
              ", local_id: ", __item.get_local_id(), ')');
  }
  template <int _Dims> void __put(const group<_Dims> &__group) const {
    __put_all("group(id: ", __group.get_group_id(),
              ", local_range: ", __group.get_local_range(), ')');
  }

private:
  friend std::hash<stream>;

  template <class... _Ts> void __put_all(const _Ts &...__values) const {
    (__put(__values), ...);
  }
  template <class _T>
  void __put_list(const _T &__list, std::size_t __count) const {
    __put(__list[0]);
    for (std::size_t __i = 1; __i < __count; ++__i)
      __put_all(", ", __list[__i]);
  }

  void __append(_Kind __kind, std::uint64_t __value) const {
    const atomic_ref<std::uint32_t, memory_order::relaxed, memory_scope::device>
        __claimed(__log_->__claimed);
    // Looking first keeps the count of a full log from wrapping around.
    if (__claimed.load() > __log_->__capacity)
      return;
    const std::uint32_t __slot = __claimed++;
    if (__slot < __log_->__capacity)
      __log_->__records()[__slot] = {
          __scythe::__linearize(__scythe::__global_id<3>(),
                                __scythe::__global_size<3>()),
          static_cast<std::uint8_t>(__kind), __value};
  }

  __scythe::__stream_log *__log_;
  std::size_t __size_, __work_item_size_;
};

template <class _T>
auto operator<<(const stream &__stream, const _T &__value)
    -> decltype(__stream.__put(__value), __stream) {
  __stream.__put(__value);
  return __stream;
}

__SCYTHE_END_SYCL

template <> struct std::hash<sycl::stream> {
  std::size_t operator()(const sycl::stream &__stream) const {
    return std::hash<void *>()(__stream.__log_);
  }
};

#endif // __SCYTHE_SYCL_STREAM_HPP
