//===- sycl.hpp - The SYCL 2020 interface -----------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef __SCYTHE_SYCL_SYCL_HPP
#define __SCYTHE_SYCL_SYCL_HPP

#include <sycl/detail/feature_macros.hpp>

// That header has said why not.
#if __cplusplus >= 201703L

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
