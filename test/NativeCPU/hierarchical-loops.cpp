// The work-items of a hierarchical kernel are lanes. With a single one for each
// group, its loops are vectorised instead. Neither form runs as a warp, even if
// it reads back local memory.
// DEFINE: %{ir} = %cpu_build -O2 -march=x86-64-v3 -fsycl-device-only -S -emit-llvm %s -o -
// RUN: %{ir} | FileCheck %s --check-prefix=LANES --implicit-check-not='<32 x float>'
// RUN: %{ir} -mllvm -scythe-hierarchical-work-items=false \
// RUN:   | FileCheck %s --check-prefix=LOOPS --implicit-check-not='<16 x float>'
// LANES: fmul <16 x float>
// LOOPS: fmul <8 x float>
#include <sycl/sycl.hpp>

void reverse(sycl::handler &Handler, float *Data, std::size_t Size) {
  sycl::local_accessor<float> Tile(Size + 1, Handler);
  Handler.parallel_for_work_group(
      sycl::range(1), sycl::range(Size), [=](sycl::group<1> Group) {
        assert(Size > 0);
        Tile[Size] = Data[Size];
        Data[Size] = Tile[Size / 2];
        Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
          Tile[Item.get_local_id(0)] = Data[Item.get_global_id(0)];
        });
        Group.parallel_for_work_item([&](sycl::h_item<1> Item) {
          Data[Item.get_global_id(0)] =
              3 * Tile[Size - 1 - Item.get_local_id(0)];
        });
      });
}
