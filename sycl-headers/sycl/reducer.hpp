//===- reducer.hpp - A work-item's part of a reduction ----------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_REDUCER_HPP
#define __SCYTHE_SYCL_REDUCER_HPP

#include <optional>
#include <sycl/functional.hpp>
#include <sycl/is_device_copyable.hpp>

namespace __scythe {

/// An operation on partial results, which start as its identity.
template <class _T, class _Op, bool _HasIdentity> struct __combiner {
  using __partial = _T;
  _Op __op;
  _T __identity;

  _T __start() const { return __identity; }
  _T operator()(const _T &__x, const _T &__y) const { return __op(__x, __y); }
  void __commit(_T &__variable, const _T &__result, bool __replaces) const {
    __variable = __replaces ? __result : (*this)(__variable, __result);
  }
};

/// With no identity, they start empty.
template <class _T, class _Op> struct __combiner<_T, _Op, false> {
  using __partial = std::optional<_T>;
  _Op __op;

  __partial __start() const { return {}; }
  __partial operator()(const __partial &__x, const __partial &__y) const {
    return !__x ? __y : !__y ? __x : __partial(__op(*__x, *__y));
  }
  void __commit(_T &__variable, const __partial &__result, bool) const {
    if (__result)
      __variable = __op(__variable, *__result);
  }
};

} // namespace __scythe

__SCYTHE_BEGIN_SYCL

template <class _T, class _Op, int _Dims = 0, bool _HasIdentity = true>
class reducer {
  using _Combiner = __scythe::__combiner<_T, _Op, _HasIdentity>;
  using _Partial = typename _Combiner::__partial;

  template <class _U, template <class> class _Kind>
  using __require_operation =
      __scythe::__require<_Dims == 0 &&
                          __scythe::__is_operation<_Op, _U, _Kind>>;

public:
  using value_type = _T;
  using binary_operation = _Op;
  static constexpr int dimensions = _Dims;

  reducer(const reducer &) = delete;
  reducer &operator=(const reducer &) = delete;

  template <int _D = _Dims, __scythe::__require<_D == 0> = 0>
  reducer &combine(const _T &__value) {
    *__partial_ = __combiner_(*__partial_, __value);
    return *this;
  }

  template <int _D = _Dims, __scythe::__require<_D == 1> = 0>
  reducer<_T, _Op, 0, _HasIdentity> operator[](std::size_t __index) {
    return __scythe::__builder::__make<reducer<_T, _Op, 0, _HasIdentity>>(
        __combiner_, __partial_ + __index);
  }

  template <bool _Has = _HasIdentity, __scythe::__require<_Has> = 0>
  _T identity() const {
    return __combiner_.__identity;
  }

#define __SCYTHE_OPERATOR(op, kind)                                            \
  template <class _U = _T, __require_operation<_U, kind> = 0>                  \
  reducer &operator op(const _T &__value) {                                    \
    return combine(__value);                                                   \
  }
  __SCYTHE_OPERATOR(+=, plus)
  __SCYTHE_OPERATOR(*=, multiplies)
  __SCYTHE_OPERATOR(&=, bit_and)
  __SCYTHE_OPERATOR(|=, bit_or)
  __SCYTHE_OPERATOR(^=, bit_xor)
#undef __SCYTHE_OPERATOR

  template <class _U = _T, __require_operation<_U, plus> = 0>
  reducer &operator++() {
    return combine(static_cast<_T>(1));
  }
  template <class _U = _T, __require_operation<_U, plus> = 0>
  void operator++(int) {
    ++*this;
  }

private:
  friend __scythe::__builder;
  reducer(const _Combiner &__combiner, _Partial *__partial)
      : __combiner_(__combiner), __partial_(__partial) {}

  const _Combiner &__combiner_;
  _Partial *__partial_;
};

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_REDUCER_HPP
