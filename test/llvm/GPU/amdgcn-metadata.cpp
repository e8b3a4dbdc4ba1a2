// The arguments of each AMD code object are the parameters of the integration header.
// RUN: %clangxx -fsycl -O2 -fsycl-targets=amd_gpu_gfx90a,amd_gpu_gfx1100 -fsycl-int-header=%t.h -c %s -o %t.o
// RUN: %python %root/utils/check-amdgcn-metadata.py %t.h %t.o | FileCheck %s
// CHECK-DAG: gfx90a: 3 of 3 kernels match
// CHECK-DAG: gfx1100: 3 of 3 kernels match

// The check notices a parameter of another size.
// RUN: sed 's/__float, \([0-9]*\), 8/__float, \1, 4/' %t.h > %t.wrong.h
// RUN: not %python %root/utils/check-amdgcn-metadata.py %t.wrong.h %t.o | FileCheck %s --check-prefix=WRONG
// WRONG: 2 of 3 kernels match
#include <sycl/sycl.hpp>

void launch(sycl::queue &Queue, sycl::buffer<float, 2> &Image, float *Out,
            char Letter, short Count, double Scale, bool Flag) {
  Queue.single_task([=] { *Out = Flag ? Letter * Scale : Count; });

  const float Taps[49] = {1, 2, 3};
  Queue.submit([&](sycl::handler &Group) {
    const sycl::accessor Pixels(Image, Group);
    const sycl::local_accessor<float> Tile(64, Group);
    Group.parallel_for(sycl::nd_range<2>({8, 8}, {8, 8}),
                       [=](sycl::nd_item<2> Item) {
                         const std::size_t I = Item.get_local_linear_id();
                         assert(I < 49);
                         Tile[I] = Taps[I] + Letter;
                         sycl::group_barrier(Item.get_group());
                         Pixels[Item.get_global_id()] = Tile[I ^ 1];
                       });
  });

  const std::array<float, 4096> Spilled = {};
  Queue.parallel_for(4096, [=](sycl::id<1> I) { Out[I] = Spilled[I]; });
}
