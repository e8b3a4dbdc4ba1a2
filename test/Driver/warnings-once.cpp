// A warning prints once, whichever compilations find it.
// RUN: %clangxx -fsycl -fsycl-targets=spir64,nvidia_gpu_sm_90 -Wall -fsyntax-only %s 2>&1 | FileCheck %s --implicit-check-not=warning:
#include <sycl/sycl.hpp>

// CHECK: [[@LINE+1]]:{{.*}} warning: implicit conversion
int Truncated = 1.5;
#ifdef __SYCL_DEVICE_ONLY__
// CHECK: [[@LINE+1]]:{{.*}} warning: implicit conversion
int OnDevice = 2.5;
#endif
// CHECK: [[@LINE+1]]:{{.*}} warning: unused variable
static int Unused;
