//===- range.hpp - The size of an index space -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_RANGE_HPP
#define __SCYTHE_SYCL_RANGE_HPP

#include <sycl/detail/index_array.hpp>

__SCYTHE_BEGIN_SYCL

template <int _Dims = 1>
class range : public __scythe::__index_array<range<_Dims>, _Dims> {
public:
  using __scythe::__index_array<range, _Dims>::__index_array;
  constexpr range() noexcept = default;

  constexpr std::size_t size() const noexcept {
    std::size_t __size = 1;
    __SCYTHE_EACH_DIMENSION(__size *= this->__at[__d]);
    return __size;
  }
};

range(std::size_t) -> range<1>;
range(std::size_t, std::size_t) -> range<2>;
range(std::size_t, std::size_t, std::size_t) -> range<3>;

__SCYTHE_END_SYCL

#endif // __SCYTHE_SYCL_RANGE_HPP
