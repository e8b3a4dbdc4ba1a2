// Options that change layouts either leave the runtime's alone, or are refused.
// DEFINE: %{check} = %clangxx -fsycl -fsycl-host-only -fno-sycl-header-cache -fsyntax-only %s
// RUN: %{check} -fshort-enums
// RUN: not %{check} -fpack-struct=2 -Wfatal-errors 2>&1 | grep 'remove -fpack-struct'
// RUN: not %{check} -D_GLIBCXX_DEBUG -Wfatal-errors 2>&1 | grep 'use _GLIBCXX_ASSERTIONS'
// RUN: not %{check} -D_GLIBCXX_USE_CXX11_ABI=0 -Wfatal-errors 2>&1 | grep 'which is the default'
// RUN: not %{check} -std=c++14 -Wfatal-errors 2>&1 | grep 'needs C++17'
#include <sycl/sycl.hpp>

static_assert(sizeof(__scythe::__launch_shape::__grouping) == 4);
static_assert(sizeof(__scythe::__buffer_source::__kind) == 4);
