// The one work-item that runs a hierarchical group is no lane of a warp, even
// if it reads back local memory: its loops are vectorised instead.
// RUN: %cpu_build -O2 -march=x86-64-v3 -fsycl-device-only -S -emit-llvm %s \
// RUN:   -o - | FileCheck %s --implicit-check-not='<32 x float>'
// CHECK: fmul <8 x float>
#include <sycl/sycl.hpp>

void reverse(sycl::handler &Handler, float *Data, std::size_t Size) {
  sycl::local_accessor<float> Tile(Size, Handler);
  Handler.parallel_for_work_group(
      sycl::range(1), sycl::range(Size), [=](sycl::group<1> Group) {
        assert(Size > 0);
        Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
          Tile[Item.get_local_id(0)] = Data[Item.get_global_id(0)];
        });
        Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
          Data[Item.get_global_id(0)] =
              3 * Tile[Size - 1 - Item.get_local_id(0)];
        });
      });
}
