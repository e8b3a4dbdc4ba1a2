//===- query.hpp - Asking the runtime ---------------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_DETAIL_QUERY_HPP
#define __SCYTHE_SYCL_DETAIL_QUERY_HPP

#include <array>
#include <string>
#include <sycl/exception.hpp>
#include <sycl/range.hpp>
#include <vector>

namespace __scythe {

struct __answer : __scythe_answer {
  __answer(__scythe_object *__object, const char *__what,
           __scythe_word __argument = 0) {
    __check(__scythe_query(__object, __what, __argument, this));
  }
  __answer(const __answer &) = delete;
  __answer &operator=(const __answer &) = delete;
  ~__answer() {
    if (__owner)
      __scythe_release(__owner);
  }
};

template <class _T> _T __from_word(__scythe_word __word) {
  if constexpr (std::is_integral_v<_T> || std::is_enum_v<_T>)
    return static_cast<_T>(__word);
  else if constexpr (std::is_pointer_v<_T>)
    return reinterpret_cast<_T>(__word);
  else if constexpr (std::is_same_v<_T, std::string>)
    return reinterpret_cast<const char *>(__word);
  else if constexpr (std::is_aggregate_v<_T>)
    return _T::__unpack(__word);
  else
    return _T(__adopt{
        __handle::__share(reinterpret_cast<__scythe_object *>(__word))});
}

template <class _T> _T __decode(const __answer &__from, _T *) {
  return __scythe::__from_word<_T>(__from.__words[0]);
}

template <class _T>
std::vector<_T> __decode(const __answer &__from, std::vector<_T> *) {
  std::vector<_T> __all;
  __all.reserve(__from.__count);
  for (std::size_t __i = 0; __i != __from.__count; ++__i)
    __all.push_back(__scythe::__from_word<_T>(__from.__words[__i]));
  return __all;
}

template <class _T, std::size_t _Count>
std::array<_T, _Count> __decode(const __answer &__from,
                                std::array<_T, _Count> *) {
  std::array<_T, _Count> __all;
  for (std::size_t __i = 0; __i != _Count; ++__i)
    __all[__i] = __scythe::__from_word<_T>(__from.__words[__i]);
  return __all;
}

/// The runtime gives three sizes, of which a shorter range takes the last.
template <int _Dims>
sycl::range<_Dims> __decode(const __answer &__from, sycl::range<_Dims> *) {
  sycl::range<_Dims> __sizes;
  for (int __d = 0; __d < _Dims; ++__d)
    __sizes[__d] = __from.__words[3 - _Dims + __d];
  return __sizes;
}

template <class _T>
_T __query(__scythe_object *__object, const char *__what,
           __scythe_word __argument = 0) {
  return __scythe::__decode(__answer(__object, __what, __argument),
                            static_cast<_T *>(nullptr));
}

template <class _T>
_T __query(__scythe_object *__object, const char *__what,
           const void *__argument) {
  return __scythe::__query<_T>(__object, __what,
                               reinterpret_cast<__scythe_word>(__argument));
}

} // namespace __scythe

/// The members of a class that the runtime answers for.
#define __SCYTHE_INFO_MEMBERS                                                  \
  backend get_backend() const noexcept {                                       \
    return __scythe::__query<backend>(__impl.__get(), "backend");              \
  }                                                                            \
  template <class _Param> typename _Param::return_type get_info() const {      \
    return __scythe::__query<typename _Param::return_type>(__impl.__get(),     \
                                                           _Param::__name);    \
  }                                                                            \
  template <class _Param>                                                      \
  typename _Param::return_type get_backend_info() const {                      \
    return get_info<_Param>();                                                 \
  }

#endif // __SCYTHE_SYCL_DETAIL_QUERY_HPP
