// OpenCL's scalar types are global, with or without its header, in any order.
// DEFINE: %{check} = %clangxx -fsycl -c -o %t.o -Wall -Werror -DCL_TARGET_OPENCL_VERSION=300 %s
// RUN: %{check}
// RUN: %{check} -include CL/cl.h
// RUN: %{check} -include sycl/sycl.hpp -include CL/cl.h
// RUN: %{check} -include sycl/sycl.hpp -include CL/cl.h -fsycl-host-compiler=g++
#include <sycl/sycl.hpp>

static_assert(std::is_same_v<cl_bool, std::uint32_t> &&
              std::is_same_v<cl_ulong, std::uint64_t> &&
              std::is_same_v<::cl_char, std::int8_t> &&
              std::is_same_v<::cl_float, float>);

using namespace sycl;
static_assert(sizeof(cl_int) == 4 && sizeof(cl_double) == 8);
