//===- sycl.hpp - The SYCL 2020 interface -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_SYCL_HPP
#define __SCYTHE_SYCL_SYCL_HPP

#if __cplusplus < 201703L
#error "SYCL 2020 needs C++17 or later: use -std=c++17"
#else

#ifndef SYCL_LANGUAGE_VERSION
#define SYCL_LANGUAGE_VERSION 202012L
#endif
#define SYCL_IMPLEMENTATION_SCYTHE 1
/// A date. Programs print it, and compare it to pass over early forms of the
/// API.
#define __SYCL_COMPILER_VERSION 20250101
#define SYCL_FEATURE_SET_FULL 1
#define SYCL_KHR_DEFAULT_CONTEXT 1

#include <sycl/detail/abi_checks.hpp>

// Programs written for other compilers count on these being included.
#include <algorithm>
#include <array>
#include <atomic>
#include <cassert>
#include <cfloat>
#include <chrono>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <limits>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <sstream>
#include <string>
#include <tuple>
#include <unordered_map>
#include <utility>
#include <variant>
#include <vector>

#include <sycl/detail/device_api.hpp>
#include <sycl/detail/host_api.hpp>
#include <sycl/reduction.hpp>
#include <sycl/stream.hpp>

#endif // __cplusplus
#endif // __SCYTHE_SYCL_SYCL_HPP
