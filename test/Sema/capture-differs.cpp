// Any difference between the compilations but order is an error that names the capture.
// RUN: not %clangxx -fsycl -fsyntax-only %s 2>&1 | FileCheck %s
#include <sycl/sycl.hpp>

struct Settings {
#ifdef __SYCL_DEVICE_ONLY__
  float Scale;
#else
  int Scale;
#endif
};

void launch(sycl::queue &Q, int *Out, int Tile, int Trace, Settings S) {
  // CHECK: [[@LINE+2]]:17: error: kernel captures 'Tile' when compiled for the device, but not for the host
  // CHECK: error: kernel captures 'Trace' when compiled for the host, but not for the device
  Q.single_task([=] {
#ifdef __SYCL_DEVICE_ONLY__
    *Out = Tile;
#else
    *Out = Trace;
#endif
  });
  // CHECK: error: captured 'S' has a different type or layout
  Q.single_task([=] { *Out = S.Scale; });
#ifndef __SYCL_DEVICE_ONLY__
  // CHECK: [[@LINE+1]]:17: error: this kernel is launched when compiling for the host, but not
  Q.single_task([=] { *Out = 1; });
#endif
}
