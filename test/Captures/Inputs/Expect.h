//===- Expect.h - Comparing what a kernel saw -------------------*- C++ -*-===//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//===----------------------------------------------------------------------===//

#ifndef SCYTHE_TEST_CAPTURES_INPUTS_EXPECT_H
#define SCYTHE_TEST_CAPTURES_INPUTS_EXPECT_H

#include <cstdio>
// Before any declaration, so that the header cache serves the tests.
#include <sycl/sycl.hpp>

inline int Failures = 0;

inline void expect(const char *What, long long Got, long long Want,
                   int Line = __builtin_LINE()) {
  if (Got == Want)
    return;
  std::printf("line %d: %s is %lld, not %lld\n", Line, What, Got, Want);
  ++Failures;
}

#endif // SCYTHE_TEST_CAPTURES_INPUTS_EXPECT_H
