//===- matrix.hpp - The whole matrix extension ------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//
/// \file
/// <sycl/sycl.hpp> leaves matrix_params out, as programs define M, N and K as
/// macros.
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_MATRIX_HPP
#define __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_MATRIX_HPP

#include <sycl/ext/oneapi/experimental/device_architecture.hpp>
#include <sycl/ext/oneapi/matrix/matrix-unified.hpp>

namespace sycl::ext::oneapi::experimental::matrix {

/// Every architecture takes every shape. The default is one that tensor cores
/// have.
template <architecture, class _A, class _B, class _C, class _D = _C,
          std::size_t _M = 0, std::size_t _N = 0, std::size_t _K = 0>
struct matrix_params {
  static constexpr std::size_t __bytes =
      sizeof(__scythe::__matrix::__stored<_A>);
  static constexpr std::size_t M = _M ? _M : __bytes == 8 ? 8 : 16;
  static constexpr std::size_t N = _N ? _N : __bytes == 8 ? 8 : 16;
  static constexpr std::size_t K = _K ? _K : __bytes > 2 ? 32 / __bytes : 16;

  template <class _Group, layout _Layout>
  using joint_matrix_a = joint_matrix<_Group, _A, use::a, M, K, _Layout>;
  template <class _Group, layout _Layout>
  using joint_matrix_b = joint_matrix<_Group, _B, use::b, K, N, _Layout>;
  template <class _Group>
  using joint_matrix_c = joint_matrix<_Group, _C, use::accumulator, M, N>;
  template <class _Group>
  using joint_matrix_d = joint_matrix<_Group, _D, use::accumulator, M, N>;
};

} // namespace sycl::ext::oneapi::experimental::matrix

#endif // __SCYTHE_SYCL_EXT_ONEAPI_MATRIX_MATRIX_HPP
