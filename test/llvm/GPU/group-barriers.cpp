// A group function waits once, unless it could overtake itself.
// RUN: %clangxx -fsycl -O2 -fsycl-targets=nvidia_gpu_sm_90 -fsycl-device-only -S %s -o - | FileCheck %s --implicit-check-not=bar.sync
#include <sycl/sycl.hpp>

void launch(sycl::queue &Q, float *Data, int Turns) {
  const sycl::nd_range<1> Range(256, 256);
  // CHECK-LABEL:   .entry {{.*}}Alternating
  // CHECK-COUNT-2: bar.sync
  Q.parallel_for<class Alternating>(Range, [=](sycl::nd_item<1> I) {
    float &Own = Data[I.get_global_id(0)];
#pragma nounroll
    for (int Turn = 0; Turn < Turns; ++Turn) {
      Own += sycl::reduce_over_group(I.get_group(), Own, sycl::plus<>());
      Own -= sycl::group_broadcast(I.get_group(), Own, Turn);
    }
  });
  // CHECK-LABEL: .entry {{.*}}Once
  // CHECK:       bar.sync
  Q.parallel_for<class Once>(Range, [=](sycl::nd_item<1> I) {
    float &Own = Data[I.get_global_id(0)];
    Own = sycl::inclusive_scan_over_group(I.get_group(), Own, sycl::plus<>());
  });
  // CHECK-LABEL:   .entry {{.*}}Repeated
  // CHECK-COUNT-2: bar.sync
  Q.parallel_for<class Repeated>(Range, [=](sycl::nd_item<1> I) {
    float &Own = Data[I.get_global_id(0)];
#pragma nounroll
    for (int Turn = 0; Turn < Turns; ++Turn)
      Own += sycl::reduce_over_group(I.get_group(), Own, sycl::plus<>());
  });
}
